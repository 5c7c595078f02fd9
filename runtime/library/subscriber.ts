import { setMaxListeners } from "node:events";
import type { Log } from "../../pipelines/log.js";
import type { NewsEvent } from "../../schemas/editorial/news.js";
import type { Assignment, Character, Profile } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { followNews } from "../editorial/news/follow.js";
import { openLog } from "../log/open.js";
import type { KafkaSettings } from "../settings/kafka.js";
import { loadSettings } from "../settings/load.js";
import { type Change, changesOf } from "./changes.js";
import { type Filter, matches, passes } from "./filters.js";
import { type RelationChange, relationChangesOf } from "./relation-changes.js";

export type { Change, RelationChange };

/** A data folder, or Kafka. Whatever is left out comes from the `DRAMATIS_*` variables, as for the command. */
export type SubscriberSettings = Partial<Omit<KafkaSettings, "kafka"> & { data: string; kafka: string | string[] }>;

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
  assignments(filter: Pick<Filter, "series" | "persona"> = {}): AsyncIterable<Change<Assignment>> {
    return changesOf(this.log, topics.assignments, passes(filter), this.closing.signal);
  }

  /** Who each character of a series is now. */
  characters(filter: Pick<Filter, "series" | "persona"> = {}): AsyncIterable<Change<Character>> {
    return changesOf(this.log, topics.characters, passes(filter), this.closing.signal);
  }

  profiles(filter: Pick<Filter, "persona"> = {}): AsyncIterable<Change<Profile>> {
    return changesOf(this.log, topics.profiles, passes(filter), this.closing.signal);
  }

  /** The vectors of pairs, always of one version of the encoder. */
  relations(filter: Pick<Filter, "series" | "kind"> = {}): AsyncIterable<RelationChange> {
    return relationChangesOf(this.log, passes(filter), this.closing.signal);
  }

  /** Who is new, whose persona shifted and which relationships turned, from `caught-up` on. */
  news({ series }: Pick<Filter, "series"> = {}): AsyncIterable<NewsEvent | { type: "caught-up" }> {
    return followNews(this.log, (each) => matches(series, each), this.closing.signal);
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.log.close();
  }
}

export async function subscribe(settings: SubscriberSettings = {}): Promise<Subscriber> {
  return new Subscriber(await openLog(loadSettings(settings), { readOnly: true }));
}
