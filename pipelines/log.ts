import type { Observable } from "rxjs";
import { InputError } from "../schemas/errors.js";
import type { Message, TopicName } from "../schemas/topics.js";

/** The roles that consume topics, and what each consumes. */
export const roleInputs = {
  extract: ["scripts", "summaries"],
  personas: ["casts", "corrections", "extractions"],
  relations: ["casts", "corrections", "extractions"],
  sink: [
    "corrections",
    "dismissals",
    "extractions",
    "placements",
    "dead-letters",
    "persona-profiles",
    "persona-assignments",
    "persona-characters",
    "relation-archetypes",
    "relation-embeddings",
    "status",
    "metrics",
  ],
} as const satisfies Record<string, readonly TopicName[]>;

export type Consumer = keyof typeof roleInputs;

/** How long a log keeps the record of a deletion. */
export const TOMBSTONE_MS = 30 * 24 * 3600_000;

/** A reader that has been away for longer may have missed a deletion, and must start again. */
export const LONGEST_ABSENCE_MS = TOMBSTONE_MS - 24 * 3600_000;

/** A message as it was stored. */
export interface Entry extends Message {
  partition: number;
  offset: number;
  timestamp: number;
  /** Why the record cannot be trusted, when the log knows: its key is not text, say. */
  fault?: string;
}

/** Where a record was stored, and under which key. */
export type Place = Pick<Entry, "topic" | "key" | "partition" | "offset">;

/** The next offset to read, by `topic:partition`. One that is absent is read from its start. */
export type Position = Readonly<Record<string, number>>;

export const partitionName = (topic: TopicName, partition: number): string => `${topic}:${partition}`;

export interface Fetch {
  entries: Entry[];
  /** Where reading resumes after these entries, in every partition being read. */
  position: Position;
  /**
   * Set while more is waiting, by a log that compacts at once. There a key's only entry can move past the `ends` that
   * a reader is aiming for, so the reader has not seen every key until a fetch comes without this.
   */
  more?: boolean;
}

/** The sole right to a share of a role's input, until another process claims it. */
export interface Claim {
  /** What the role had committed for this share, read after the previous holder was fenced off. */
  readonly committed: Position;
  /** As `Log.read`, on this share. */
  read(from: Position, signal: AbortSignal): AsyncIterable<Fetch>;
  /** As `Log.ends`, on this share. */
  ends(): Promise<Position>;
  /** Stores the messages and the position together or not at all. Rejects with `Fenced` once the claim is lost. */
  commit(messages: readonly Message[], position: Position): Promise<void>;
}

export class Fenced extends Error {
  override name = "Fenced";
}

export class TooLarge extends InputError {}

export interface Log {
  /** Why a message is too large for this log, if it is: "its 9 bytes are over…". */
  sizeRefusal(message: Message): string | undefined;
  /** Resolves once the messages are durable. If one is too large, it rejects with `TooLarge` and writes none. */
  append(messages: readonly Message[]): Promise<void>;
  /** Appends a stored record again, unless its key has had a newer one since. Says whether it did. */
  repeat(place: Place): Promise<boolean>;
  /**
   * Follows topics until the signal aborts, fetching about a megabyte at a time and only when asked.
   * Offsets have gaps, so a fetch may move the position and hold no entry. It reaches `ends` in time.
   */
  read(topics: readonly TopicName[], from: Position, signal: AbortSignal): AsyncIterable<Fetch>;
  /** The position after all that has been committed to these topics. */
  ends(topics: readonly TopicName[]): Promise<Position>;
  /** The current entries of these keys. A key with none, or with a tombstone, is left out. */
  lookUp(topic: TopicName, keys: readonly string[]): Promise<Map<string, Entry>>;
  /** How many keys of a compacted topic have a value. */
  count(topic: TopicName): Promise<number>;
  committed(role: Consumer): Promise<Position>;
  /**
   * Runs a pipeline on each share of the role's input that this process is given. A pipeline whose claim is lost is
   * dropped with all its state, and a later claim starts a new one. Completes when the running pipelines have.
   */
  work<Output>(role: Consumer, pipeline: (claim: Claim) => Observable<Output>): Observable<Output>;
  /** Whether some work of this process has been waiting too long to commit, or to reach the log. */
  isStalled(): boolean;
  close(): Promise<void>;
}
