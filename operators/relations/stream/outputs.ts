import type { RelationArchetype, RelationEmbedding } from "../../../schemas/records.js";
import { type Message, topics } from "../../../schemas/topics.js";
import { byFirstParts, Published } from "../../stream/published.js";
import { findArchetypes } from "../archetypes/archetypes.js";
import type { Composer } from "../pairs/pair-embedder.js";
import { describeArchetypes } from "../archetypes/describe.js";
import { driftOf } from "../pairs/drift.js";
import { exchangeOf, type PairDialogue } from "../pairs/pairs.js";
import { pairKey } from "../training/trainer.js";

const ALL = "all";

/** Keeps the published vectors and archetypes in step with the dialogue. Only one method may be running at a time. */
export class RelationOutputs {
  private readonly wholes = new Published(topics.relationEmbeddings, { groupOf: byFirstParts(3) });
  private readonly episodes = new Published(topics.relationEmbeddings, { groupOf: byFirstParts(3) });
  private readonly archetypes = new Published(topics.relationArchetypes, { groupOf: () => ALL });
  private dialogue = new Map<string, PairDialogue>();

  constructor(embeddings: RelationEmbedding[], archetypes: RelationArchetype[]) {
    for (const record of embeddings)
      (record.document === null ? this.wholes : this.episodes).restore(topics.relationEmbeddings.message(record));
    for (const record of archetypes) this.archetypes.restore(topics.relationArchetypes.message(record));
  }

  /** Takes back whatever came of dialogue that is gone. It needs no model, so a removal never waits for one. */
  withdraw(pairs: PairDialogue[]): Message[] {
    this.dialogue = new Map(pairs.map((pair) => [pairKey(pair), pair]));
    const messages = [...this.wholes.groups()].flatMap((key) => this.withdrawPair(key, this.dialogue.get(key)));
    return messages.length > 0 ? [...messages, ...this.publishWholes(this.allWholes(), false)] : [];
  }

  /** Those that are new, changed or of another version. */
  stalePairs(pairs: PairDialogue[], composer: Composer): PairDialogue[] {
    return pairs.filter((pair) => !composer.stands(this.wholeOf(pairKey(pair)), pair));
  }

  /** Nothing counts as published unless all of them could be embedded. It follows `withdraw`. */
  async refreshPairs(stale: PairDialogue[], composer: Composer): Promise<Message[]> {
    const wanted = new Map(this.allWholes().map((whole) => [pairKey(whole), whole]));
    const isNewModel = [...wanted.values()].some(({ modelVersion }) => modelVersion !== composer.version);
    for (const record of await composer.ofPairs(stale)) {
      const { archetype = null, drift = null } = wanted.get(pairKey(record)) ?? {};
      wanted.set(pairKey(record), { ...record, archetype, drift: isNewModel ? null : drift });
    }
    return this.publishWholes([...wanted.values()], isNewModel);
  }

  /** Embeds these pairs' single episodes where need be, and measures their drift. It follows `refreshPairs`. */
  async refreshEpisodes(pairs: PairDialogue[], composer: Composer): Promise<Message[]> {
    const byDocument = (records: RelationEmbedding[]) => new Map(records.map((record) => [record.document, record]));
    const known = new Map(pairs.map((pair) => [pairKey(pair), byDocument(this.episodes.values(pairKey(pair)))]));
    const stale = pairs.flatMap((pair) => {
      const published = known.get(pairKey(pair))!;
      return pair.meetings.filter((meeting) => !composer.stands(published.get(meeting.document), meeting));
    });
    for (const record of await composer.ofMeetings(stale)) known.get(pairKey(record))!.set(record.document, record);
    return pairs.flatMap((pair) => {
      const key = pairKey(pair);
      const timeline = pair.meetings.map(({ document }) => known.get(key)!.get(document)!);
      const whole = { ...this.wholeOf(key)!, drift: driftOf(timeline) };
      return [...this.episodes.replace(key, timeline), ...this.wholes.replace(key, [whole])];
    });
  }

  private withdrawPair(key: string, pair: PairDialogue | undefined): Message[] {
    if (!pair) return [...this.wholes.replace(key, []), ...this.episodes.replace(key, [])];
    const whole = this.wholeOf(key)!;
    if (pair.fingerprint === whole.fingerprint) return [];
    const meetings = new Map(pair.meetings.map(({ document, bigrams }) => [document, bigrams]));
    const episodes = this.episodes.values(key).filter(({ document }) => meetings.has(document!));
    const exchanges = whole.exchanges.filter(({ document, line, reply }) =>
      meetings
        .get(document)
        ?.map(exchangeOf)
        .some((spoken) => spoken.line === line && spoken.reply === reply),
    );
    const tombstones = this.episodes.replace(key, episodes);
    if (exchanges.length === whole.exchanges.length && pair.count >= whole.bigrams) return tombstones;
    // Without a fingerprint, the record is made again even if the same dialogue comes back.
    const remains = { ...whole, exchanges, bigrams: pair.count, fingerprint: "" };
    return [...tombstones, ...this.wholes.replace(key, [remains])];
  }

  private wholeOf(key: string): RelationEmbedding | undefined {
    return this.wholes.values(key)[0];
  }

  private allWholes(): RelationEmbedding[] {
    return [...this.wholes.groups()].map((key) => this.wholeOf(key)!);
  }

  private publishWholes(wholes: RelationEmbedding[], regroup: boolean): Message[] {
    const clusters = findArchetypes(wholes, regroup);
    const placed = clusters.flatMap(({ archetype, members }) =>
      members.flatMap(({ directions }) =>
        directions.map((whole) => (whole.archetype === archetype ? whole : { ...whole, archetype })),
      ),
    );
    const changed = placed.filter((whole) => whole !== this.wholeOf(pairKey(whole)));
    return [
      ...changed.flatMap((whole) => this.wholes.replace(pairKey(whole), [whole])),
      ...this.archetypes.replace(ALL, describeArchetypes(clusters, this.dialogue)),
    ];
  }
}
