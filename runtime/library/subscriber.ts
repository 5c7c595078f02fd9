import { setMaxListeners } from "node:events";
import type { Log } from "../../pipelines/log.js";
import type { Assignment, Character, Profile } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { openLog } from "../log/open.js";
import type { KafkaSettings } from "../settings/kafka.js";
import { loadSettings } from "../settings/load.js";
import { type Change, changesOf } from "./changes.js";
import { type RelationChange, relationChangesOf } from "./relation-changes.js";

export type { Change, RelationChange };

/** A data folder, or Kafka. Whatever is left out comes from the `DRAMATIS_*` variables, as for the command. */
export type SubscriberSettings = Partial<Omit<KafkaSettings, "kafka"> & { data: string; kafka: string | string[] }>;

/** A record must match every field that is given, and any one item of a list. */
export interface Filter {
  series?: string | readonly string[];
  persona?: number | readonly number[];
}

const matches = <Item>(wanted: Item | readonly Item[] | undefined, actual: Item | null) =>
  wanted === undefined || (Array.isArray(wanted) ? wanted.includes(actual) : wanted === actual);

const passing =
  ({ series, persona }: Filter) =>
  (record: Assignment | Character) =>
    matches(series, record.series) && matches(persona, record.persona);

/**
 * Each subscription gives the current state and then follows it, seeing only what is committed. It reads no faster
 * than its loop runs, keeps no position, and ends when the loop is left or the subscriber is closed.
 */
export class Subscriber {
  private readonly closing = new AbortController();

  constructor(private readonly log: Log) {
    setMaxListeners(0, this.closing.signal);
  }

  /** The persona of each name in each document. */
  assignments(filter: Filter = {}): AsyncIterable<Change<Assignment>> {
    return changesOf(this.log, topics.assignments, passing(filter), this.closing.signal);
  }

  /** Who each character of a series is now. */
  characters(filter: Filter = {}): AsyncIterable<Change<Character>> {
    return changesOf(this.log, topics.characters, passing(filter), this.closing.signal);
  }

  profiles({ persona }: Pick<Filter, "persona"> = {}): AsyncIterable<Change<Profile>> {
    return changesOf(this.log, topics.profiles, (profile) => matches(persona, profile.persona), this.closing.signal);
  }

  /** The vectors of pairs, always of one version of the encoder. */
  relations({ series }: Pick<Filter, "series"> = {}): AsyncIterable<RelationChange> {
    return relationChangesOf(this.log, (vector) => matches(series, vector.series), this.closing.signal);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.log.close();
  }
}

export async function subscribe(settings: SubscriberSettings = {}): Promise<Subscriber> {
  return new Subscriber(await openLog(loadSettings(settings), { readOnly: true }));
}
