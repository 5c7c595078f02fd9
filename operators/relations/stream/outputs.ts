import { keyOf, partsOf } from "../../../schemas/keys.js";
import type { RelationArchetype, RelationEmbedding, RoleStatus } from "../../../schemas/records.js";
import { type Message, topics } from "../../../schemas/topics.js";
import { ONE_GROUP, Published } from "../../stream/published.js";
import type { StateStore, Table } from "../../stream/state-store.js";
import { PublishedStatus } from "../../stream/status.js";
import { type ArchetypeMembers, describeArchetypes, joinArchetype, leaveArchetype } from "../archetypes.js";
import { coupleKeyOf } from "../evidence/couple.js";
import type { Fingerprints, Reading } from "../pairs/pair-reader.js";

export const ROLE = "relations";

/** The current records of the role's small topics. */
export interface PublishedRecords {
  archetypes: RelationArchetype[];
  statuses: RoleStatus[];
}

interface PublishedCouple extends Fingerprints {
  archetype: number | null;
}

const { relationEmbeddings } = topics;

const unpublished = (): PublishedCouple => ({ whole: null, episodes: new Map(), archetype: null });

/** The fingerprint of a record of 0.1.0 is no number, and so equals none of today's. */
function note(couple: PublishedCouple, document: string | null, record: RelationEmbedding | null): void {
  const fingerprint = record && Number(record.fingerprint);
  if (document === null) couple.whole = fingerprint;
  else if (fingerprint === null) couple.episodes.delete(document);
  else couple.episodes.set(document, fingerprint);
}

function tombstones(couple: string, ...document: string[]): Message[] {
  const [scope, first, second] = partsOf(couple) as [string, string, string];
  return [keyOf(scope, first, second, ...document), keyOf(scope, second, first, ...document)].map((key) =>
    relationEmbeddings.tombstone(key),
  );
}

/** What the relation topics hold. Of a couple's records it keeps only the fingerprints. */
export class RelationOutputs {
  readonly status: PublishedStatus;
  private readonly couples: Table<PublishedCouple>;
  private readonly members: ArchetypeMembers;
  private readonly archetypes = new Published(topics.relationArchetypes);

  constructor({ archetypes, statuses }: PublishedRecords, store: StateStore) {
    this.status = new PublishedStatus(ROLE, statuses);
    this.couples = store.table("published-couples");
    this.members = store.singleton("archetypes", () => new Map());
    for (const archetype of archetypes) this.archetypes.restore(topics.relationArchetypes.message(archetype));
  }

  get size(): number {
    return this.couples.size;
  }

  keys(): Iterable<string> {
    return this.couples.keys();
  }

  fingerprintsOf(couple: string): Fingerprints | undefined {
    return this.couples.get(couple);
  }

  /** Notes a record or a tombstone that was found in the topic at start-up, and gives its couple. */
  restore({ key, value }: Message): string {
    const [scope, subject, object, document] = partsOf(key!) as [string, string, string, string?];
    const couple = coupleKeyOf(scope, subject, object);
    const known = this.couples.get(couple) ?? unpublished();
    const record = value && relationEmbeddings.codec.decode(value);
    note(known, document ?? null, record);
    // An archetype of 0.1.0 was a cluster, whose number means nothing now.
    if (document === undefined && subject < object) this.place(couple, known, record?.kinds.length ? record : null);
    if (known.whole === null && known.episodes.size === 0 && known.archetype === null) this.couples.delete(couple);
    else this.couples.set(couple, known);
    return couple;
  }

  /** The messages that make a couple's records those of the reading. */
  replace({ key, isReported, records, withdrawn }: Reading): Message[] {
    const known = this.couples.get(key);
    const messages = withdrawn.flatMap((document) => tombstones(key, document));
    if (!isReported) {
      if (!known) return [];
      this.place(key, known, null);
      this.couples.delete(key);
      return [...messages, ...tombstones(key)];
    }
    if (records.length === 0) return [];
    const published = known ?? unpublished();
    for (const document of withdrawn) note(published, document, null);
    for (const record of records) note(published, record.document, record);
    this.place(key, published, records[0]!);
    this.couples.set(key, published);
    return [...messages, ...records.map((record) => relationEmbeddings.message(record))];
  }

  publishArchetypes(modelVersion: number): Message[] {
    return this.archetypes.replace(ONE_GROUP, describeArchetypes(this.members, modelVersion));
  }

  private place(key: string, couple: PublishedCouple, record: RelationEmbedding | null): void {
    if (couple.archetype !== null) leaveArchetype(this.members, key, couple.archetype);
    couple.archetype = record?.archetype ?? null;
    if (couple.archetype !== null) joinArchetype(this.members, key, record!);
  }
}
