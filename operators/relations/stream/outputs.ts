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
    const known = this.couples.get(couple) ?? { whole: "", episodes: new Map(), archetype: null };
    const record = value && relationEmbeddings.codec.decode(value);
    if (document === undefined) {
      known.whole = record?.fingerprint ?? "";
      // An archetype of 0.1.0 was a cluster, whose number means nothing now.
      if (subject < object) this.place(couple, known, record?.kinds.length ? record : null);
    } else if (record) known.episodes.set(document, record.fingerprint);
    else known.episodes.delete(document);
    if (known.whole === "" && known.episodes.size === 0 && known.archetype === null && !record)
      this.couples.delete(couple);
    else this.couples.set(couple, known);
    return couple;
  }

  /** The messages that make a couple's records those of the reading. */
  replace({ key, fingerprints, records }: Reading): Message[] {
    const known = this.couples.get(key);
    const gone = [...(known?.episodes.keys() ?? [])].filter((document) => !fingerprints?.episodes.has(document));
    const withdrawn = gone.flatMap((document) => tombstones(key, document));
    if (!fingerprints) {
      if (!known) return [];
      this.place(key, known, null);
      this.couples.delete(key);
      return [...withdrawn, ...tombstones(key)];
    }
    if (records.length === 0) return [];
    const published = {
      archetype: known?.archetype ?? null,
      whole: fingerprints.whole,
      episodes: fingerprints.episodes,
    };
    this.place(key, published, records[0]!);
    this.couples.set(key, published);
    return [...withdrawn, ...records.map((record) => relationEmbeddings.message(record))];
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
