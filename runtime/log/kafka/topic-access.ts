import { isUtf8 } from "node:buffer";
import { setMaxListeners } from "node:events";
import { type Entry, type Fetch, type Position, roleInputs } from "../../../pipelines/log.js";
import { reaches } from "../../../pipelines/position.js";
import { asBuffer } from "../../../schemas/codec.js";
import { InputError } from "../../../schemas/errors.js";
import type { Message, TopicName } from "../../../schemas/topics.js";
import { type Client, Connection } from "./connection.js";
import { failureOf } from "./failures.js";
import { type Cursor, listOffsets, type Slice } from "./fetch.js";
import { follow } from "./follow.js";
import { type Framing, Unreadable } from "./framing.js";
import { Layout, MAX_KEY_BYTES, partitionOfKey } from "./layout.js";
import type { Placed } from "./producer.js";
import type { FetchedRecord, Partition } from "./protocol.js";
import type { Session } from "./session.js";

const FIRST_CONTACT_SECONDS = 2;
const INPUTS: readonly TopicName[] = [...roleInputs.extract, "casts"];

/** Reads and addresses the topics in the log's terms. It asks for no topic that its caller has not named. */
export class TopicAccess {
  readonly layout: Layout;
  readonly connection: Connection;
  private readonly partitionsByName = new Map<string, Partition[]>();
  private readonly closing = new AbortController();

  constructor(
    readonly client: Client,
    private readonly framing: Framing,
  ) {
    this.layout = new Layout(client.settings.topicPrefix);
    this.connection = new Connection(client);
    setMaxListeners(0, this.closing.signal);
  }

  /** A wrong address or login is reported at once. Only an outage that begins later is waited out. */
  async makeContact(): Promise<void> {
    // A broker lists its versions to anyone, so ask for more than that. Even a refusal shows that it is listening.
    const ask = (session: Session) =>
      session.seed.metadata([this.layout.onCluster("status")]).catch((error: unknown) => {
        if (failureOf(error).type === undefined) throw error;
      });
    await this.connection.request(ask, { retrySeconds: FIRST_CONTACT_SECONDS });
  }

  async partitions(names: readonly string[]): Promise<Partition[]> {
    const unknown = names.filter((name) => !this.partitionsByName.has(name));
    if (unknown.length > 0) await this.discover(unknown);
    return names.flatMap((name) => this.partitionsByName.get(name)!);
  }

  async ends(partitions: readonly Partition[]): Promise<Cursor[]> {
    const answers = await this.connection.request((session) =>
      session.askLeaders(partitions, (leader, led) => listOffsets(leader, led, "latest")),
    );
    return answers.flat();
  }

  async *read(partitions: readonly Partition[], from: Position, signal: AbortSignal): AsyncIterable<Fetch> {
    const cursors = this.layout.cursorsOf(partitions, from);
    let position = this.layout.positionOf(cursors);
    for await (const slices of follow(this.client, cursors, [signal, this.closing.signal])) {
      const entries: Entry[] = [];
      for (const slice of slices) for (const record of slice.records) entries.push(await this.entryOf(slice, record));
      position = { ...position, ...this.layout.positionOf(slices) };
      yield { entries, position };
    }
  }

  /** The committed records between two sets of cursors, and perhaps a few more. */
  async *scan(from: readonly Cursor[], ends: readonly Cursor[]): AsyncIterable<Slice> {
    const goal = this.layout.positionOf(ends);
    let position = this.layout.positionOf(from);
    if (reaches(position, goal)) return;
    for await (const slices of follow(this.client, from, [this.closing.signal])) {
      yield* slices;
      position = { ...position, ...this.layout.positionOf(slices) };
      if (reaches(position, goal)) return;
    }
    this.closing.signal.throwIfAborted();
  }

  async place(messages: readonly Message[]): Promise<Placed[]> {
    await this.partitions([...new Set(messages.map(({ topic }) => topic))]);
    const now = Date.now();
    const placed: Placed[] = [];
    for (const { topic, key: text, value, timestamp = now } of messages) {
      const key = text === null ? null : Buffer.from(text);
      const partitions = this.partitionsByName.get(topic)!;
      placed.push({
        ...partitions[partitionOfKey(key, partitions)]!,
        key,
        value: value && (await this.framing.frame(topic, asBuffer(value))),
        // It may be an outside producer's, and a broker refuses one that is negative or far ahead.
        timestamp: timestamp > 0 && timestamp < now ? timestamp : now,
      });
    }
    return placed;
  }

  /** Why a record cannot be trusted to be in order with the others of its key. */
  misplacement(at: Partition, key: Buffer | null): string | undefined {
    if (key === null) return undefined;
    if (key.length > MAX_KEY_BYTES) return `the record's key is over the limit of ${MAX_KEY_BYTES} bytes`;
    if (!isUtf8(key)) return "the record's key is not UTF-8 text";
    const home = partitionOfKey(key, this.partitionsByName.get(this.layout.nameOf(at))!);
    if (home === at.partition) return undefined;
    return (
      `the record is on partition ${at.partition} and its key belongs on ${home}, so it could overtake its own ` +
      "revisions. Send it again, partitioned by murmur2 (kcat -X partitioner=murmur2_random)."
    );
  }

  async entryOf(at: Partition, record: FetchedRecord): Promise<Entry> {
    const topic = this.layout.nameOf(at) as TopicName;
    // Copied, or one value that is kept would keep its whole fetch.
    const value = record.value && Buffer.from(record.value);
    const key = record.key?.toString("utf8", 0, MAX_KEY_BYTES) ?? null;
    const entry = { topic, key, value, partition: at.partition, offset: +record.offset, timestamp: +record.timestamp };
    const fault = this.misplacement(at, record.key);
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
  }

  private discover(names: string[]): Promise<void> {
    const topics = names.map((name) => this.layout.onCluster(name));
    return this.connection.request(
      async (session) => {
        await session.locate(topics);
        for (const name of names) this.partitionsByName.set(name, session.partitions(this.layout.onCluster(name)));
      },
      {
        // A writer has just created its topics, and a broker may not have heard of them yet.
        beforeRetry: ({ type }) => {
          if (type !== "UNKNOWN_TOPIC_OR_PARTITION" || !this.client.readOnly) return;
          throw new InputError(`Kafka has no topic ${topics.join(" or ")}. Name your prefix with --topic-prefix.`);
        },
      },
    );
  }
}
