import type { Entry, Log } from "../../pipelines/log.js";
import type { RelationEmbedding } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { type Change, stepsOf } from "./changes.js";

export type RelationChange =
  /** Replaces every vector held so far. Those of different versions cannot be compared. */
  | { type: "version"; version: number; vectors: Map<string, RelationEmbedding> }
  | Exclude<Change<RelationEmbedding>, { type: "left" }>;

/** The latest vectors of the log, and how they differ from those that the subscriber was given. */
class Vectors {
  private readonly latest = new Map<string, RelationEmbedding>();
  private readonly touched = new Set<string>();
  private given = new Set<string>();
  private givenVersion: number | null = null;

  constructor(private readonly passes: (vector: RelationEmbedding) => boolean) {}

  note(key: string, bytes: Uint8Array | null): void {
    const vector = bytes && topics.relationEmbeddings.codec.decode(bytes);
    if (vector && this.passes(vector)) this.latest.set(key, vector);
    else if (!this.latest.delete(key)) return;
    this.touched.add(key);
  }

  /** The vectors of single episodes are left out of this, because they follow a new version at their own pace. */
  areAllOf(version: number | null): boolean {
    return [...this.latest.values()].every(
      ({ document, modelVersion }) => document !== null || modelVersion === version,
    );
  }

  *release(version: number): Iterable<RelationChange> {
    if (version !== this.givenVersion) {
      const vectors = new Map([...this.latest].filter(([, { modelVersion }]) => modelVersion === version));
      [this.given, this.givenVersion] = [new Set(vectors.keys()), version];
      this.touched.clear();
      yield { type: "version", version, vectors };
    }
    for (const key of this.touched) {
      const value = this.latest.get(key);
      if (value && value.modelVersion !== version) continue;
      this.touched.delete(key);
      if (value) this.given.add(key);
      if (value) yield { type: "set", key, value };
      else if (this.given.delete(key)) yield { type: "deleted", key };
    }
  }
}

const isAnnouncement = ({ topic, key }: Entry) => topic === topics.status.name && key === "relations";

/** Holds back the vectors of a new version until its status record has come, and all that was committed with it. */
export async function* relationChangesOf(
  log: Log,
  passes: (vector: RelationEmbedding) => boolean,
  signal: AbortSignal,
): AsyncIterable<RelationChange> {
  const names = [topics.relationEmbeddings.name, topics.status.name];
  const vectors = new Vectors(passes);
  let ends = await log.ends(names);
  let version: number | null = null;
  let isCaughtUp = false;

  for await (const { entries, hasRead } of stepsOf(log, names, signal)) {
    for (const { topic, key, value } of entries)
      if (topic === topics.relationEmbeddings.name) vectors.note(key!, value);
    const status = entries.findLast(isAnnouncement)?.value;
    const announced: number | null = status ? topics.status.codec.decode(status).modelVersion : version;
    // Topics are not read in step, so the record can come before the vectors of its own commit.
    if (announced !== version) [version, ends] = [announced, await log.ends(names)];
    if (!hasRead(ends) || !vectors.areAllOf(version)) continue;
    if (version !== null) yield* vectors.release(version);
    if (!isCaughtUp) yield { type: "caught-up" };
    isCaughtUp = true;
  }
}
