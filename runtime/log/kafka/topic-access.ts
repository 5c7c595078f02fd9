import { isUtf8 } from "node:buffer";
import { setMaxListeners } from "node:events";
import { type Entry, type Position, roleInputs } from "../../../pipelines/log.js";
import { reaches } from "../../../pipelines/position.js";
import { asBuffer } from "../../../schemas/codec.js";
import { InputError } from "../../../schemas/errors.js";
import type { Message, TopicName } from "../../../schemas/topics.js";
import type { Client } from "./client/client.js";
import type { ClusterView } from "./client/cluster-view.js";
import { Connection } from "./client/connection.js";
import { ConnectionPool } from "./client/connection-pool.js";
import { type Failure, failureOf } from "./client/failures.js";
import { refusalIn } from "./forwarding-marks.js";
import { type Framing, Unreadable } from "./framing/framing.js";
import { Layout, MAX_KEY_BYTES, partitionOfKey } from "./layout.js";
import { byTopic, type Cursor, type Partition } from "./partitions.js";
import type { FetchedRecord, Slice } from "./reading/fetch.js";
import { follow } from "./reading/follow.js";
import type { OutgoingRecord } from "./writing/record-sizes.js";

const FIRST_CONTACT_SECONDS = 2;
/** Anyone may write to these, so one unreadable record must not stop their reader. */
const INPUTS: readonly TopicName[] = [...roleInputs.extract, "casts", "corrections"];

/** A record that is not on its key's home partition. */
export interface Stray {
  at: Partition;
  home: Partition;
  record: FetchedRecord;
}

/** It may be an outside producer's, and a broker refuses one that is negative or far ahead. */
export const acceptedTimestamp = (timestamp = 0): number =>
  timestamp > 0 ? Math.min(timestamp, Date.now()) : Date.now();

class NoSuchTopic extends InputError {}

function keyFault(key: Buffer | null): string | undefined {
  if (key === null) return undefined;
  if (key.length > MAX_KEY_BYTES) return `the record's key is over the limit of ${MAX_KEY_BYTES} bytes`;
  return isUtf8(key) ? undefined : "the record's key is not UTF-8 text";
}

/** Reads and addresses the topics in the log's terms. It asks for no topic that its caller has not named. */
export class TopicAccess {
  readonly layout: Layout;
  readonly connection: Connection;
  private readonly pool: ConnectionPool;
  private readonly partitionsByTopic = new Map<string, Partition[]>();
  private readonly closing = new AbortController();

  constructor(
    readonly client: Client,
    private readonly framing: Framing,
    private readonly readOnly = false,
  ) {
    this.layout = new Layout(client.settings.topicPrefix);
    this.connection = new Connection(client);
    this.pool = new ConnectionPool(client);
    setMaxListeners(0, this.closing.signal);
  }

  /** A wrong address or login is reported at once. Only an outage that begins later is waited out. */
  async makeContact(): Promise<void> {
    // A broker lists its versions to anyone, so ask for more than that. Even a refusal shows that it is listening.
    const ask = (view: ClusterView) =>
      view.partitions([this.layout.onCluster("status")]).catch((error: unknown) => {
        const { type } = failureOf(error);
        if (type === undefined || type.includes("SASL")) throw error;
      });
    await this.connection.request(ask, { retrySeconds: FIRST_CONTACT_SECONDS });
  }

  async partitions(names: readonly string[]): Promise<Partition[]> {
    const topics = names.map((name) => this.layout.onCluster(name));
    const unknown = topics.filter((topic) => !this.partitionsByTopic.has(topic));
    if (unknown.length > 0) await this.discover(unknown);
    return topics.flatMap((topic) => this.partitionsByTopic.get(topic)!);
  }

  /** To a reader, a topic that the first writer of a later release has yet to create is empty. */
  async existingPartitions(names: readonly string[]): Promise<Partition[]> {
    if (!this.readOnly) return this.partitions(names);
    const ofTopic = (name: string) =>
      this.partitions([name]).catch((error: unknown) => {
        if (!(error instanceof NoSuchTopic)) throw error;
        // Every release has this one, so without it the prefix is wrong.
        return this.partitions(["status"]).then(
          () => [],
          () => Promise.reject(error),
        );
      });
    const found: Partition[] = [];
    for (const name of names) found.push(...(await ofTopic(name)));
    return found;
  }

  async ends(partitions: readonly Partition[]): Promise<Cursor[]> {
    if (partitions.length === 0) return [];
    return this.connection.request((view) => view.offsets(partitions, "end"));
  }

  async *follow(partitions: readonly Partition[], from: Position, ...signals: AbortSignal[]) {
    const cursors = this.layout.cursorsOf(partitions, from);
    let position = this.layout.positionOf(cursors);
    for await (const slices of follow(this.pool, cursors, [...signals, this.closing.signal])) {
      position = { ...position, ...this.layout.positionOf(slices) };
      yield { slices, position };
    }
  }

  /** The committed records between two sets of cursors, and perhaps a few more. */
  async *scan(from: readonly Cursor[], ends: readonly Cursor[]): AsyncIterable<Slice> {
    const [start, goal] = [this.layout.positionOf(from), this.layout.positionOf(ends)];
    if (reaches(start, goal)) return;
    for await (const { slices, position } of this.follow(from, start)) {
      yield* slices;
      if (reaches(position, goal)) return;
    }
    this.closing.signal.throwIfAborted();
  }

  async recordAt(place: Cursor): Promise<FetchedRecord | undefined> {
    const partitions = await this.partitions([this.layout.nameOf(place)]);
    if (!partitions[place.partition] || (await this.ends([place]))[0]!.offset <= place.offset) return undefined;
    for await (const { records } of this.scan([place], [{ ...place, offset: place.offset + 1 }])) {
      const found = records.find(({ offset }) => +offset === place.offset);
      if (found) return found;
    }
    return undefined;
  }

  async place(messages: readonly Message[]): Promise<OutgoingRecord[]> {
    await this.partitions([...new Set(messages.map(({ topic }) => topic))]);
    const placed: OutgoingRecord[] = [];
    for (const { topic, key: text, value, timestamp } of messages) {
      const key = text === null ? null : Buffer.from(text);
      placed.push({
        ...this.homeOf(this.layout.onCluster(topic), key),
        key,
        value: value && (await this.framing.frame(topic, asBuffer(value))),
        timestamp: acceptedTimestamp(timestamp),
      });
    }
    return placed;
  }

  /** Whether the record has a key, and is in order with the others of that key. */
  isAtHome(at: Partition, record: FetchedRecord): boolean {
    return record.key !== null && !this.strayOf(at, record) && (!keyFault(record.key) || !!refusalIn(record));
  }

  straysIn({ topic, partition, records }: Slice): Stray[] {
    return records.flatMap((record) => this.strayOf({ topic, partition }, record) ?? []);
  }

  /** Strays are left out, since their forwarded copies count. A refusal to forward one is only for `extract` to see. */
  async entriesOf(slices: readonly Slice[], { withRefusals = false } = {}): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const slice of slices) {
      for (const record of slice.records) {
        const refusal = refusalIn(record);
        if (refusal ? !withRefusals : this.strayOf(slice, record)) continue;
        const entry = await this.entryOf(slice, record);
        if (!refusal) entries.push(entry);
        else
          entries.push({
            ...entry,
            key: refusal.key,
            partition: refusal.partition,
            offset: refusal.offset,
            fault: refusal.cause,
          });
      }
    }
    return entries;
  }

  async entryOf(at: Partition, record: FetchedRecord): Promise<Entry> {
    const topic = this.layout.nameOf(at) as TopicName;
    // Copied, or one value that is kept would keep its whole fetch.
    const value = record.value && Buffer.from(record.value);
    const key = record.key?.toString("utf8", 0, MAX_KEY_BYTES) ?? null;
    const entry = { topic, key, value, partition: at.partition, offset: +record.offset, timestamp: +record.timestamp };
    const fault = keyFault(record.key);
    try {
      return { ...entry, value: value && (await this.framing.unframe(topic, value)), ...(fault && { fault }) };
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      if (INPUTS.includes(topic)) return { ...entry, fault: fault ?? error.message };
      throw new InputError(`Kafka topic ${at.topic} at offset ${entry.offset}: ${error.message}`);
    }
  }

  close(): void {
    this.closing.abort();
    this.connection.close();
    this.pool.close();
  }

  private homeOf(topic: string, key: Buffer | null): Partition {
    const partitions = this.partitionsByTopic.get(topic)!;
    return partitions[partitionOfKey(key, partitions)]!;
  }

  private strayOf(at: Partition, record: FetchedRecord): Stray | undefined {
    if (record.key === null || keyFault(record.key) || refusalIn(record)) return undefined;
    const home = this.homeOf(at.topic, record.key);
    return home.partition === at.partition ? undefined : { at, home, record };
  }

  private async discover(topics: string[]): Promise<void> {
    // A writer has just created its topics, and a broker may not have heard of them yet.
    const beforeRetry = ({ type }: Failure) => {
      if (type !== "UNKNOWN_TOPIC_OR_PARTITION" || !this.readOnly) return;
      throw new NoSuchTopic(
        `Kafka has no topic ${topics.join(" or ")}. Name your prefix with --topic-prefix, or start dramatis run first.`,
      );
    };
    const found = await this.connection.request((view) => view.partitions(topics), { beforeRetry });
    for (const { topic, partitions } of byTopic(found)) this.partitionsByTopic.set(topic, partitions);
  }
}
