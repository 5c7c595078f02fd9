import { randomUUID } from "node:crypto";
import pLimit from "p-limit";
import { defer, type Observable, Subject, switchMap, takeUntil } from "rxjs";
import { groupBy } from "../../../operators/lists.js";
import type { Claim, Consumer, Entry, Fetch, Log, Place, Position } from "../../../pipelines/log.js";
import { roleInputs } from "../../../pipelines/log.js";
import { asBuffer } from "../../../schemas/codec.js";
import type { Message, TopicName } from "../../../schemas/topics.js";
import type { KafkaSettings } from "../../settings/kafka.js";
import type { LogOptions } from "../options.js";
import { ProgressWatch } from "../progress.js";
import { securityOf } from "./client/security.js";
import { framingOf } from "./framing/choose.js";
import { KeyIndex } from "./reading/key-index.js";
import { KafkaClaim } from "./shares/claim.js";
import { GroupMember } from "./shares/group.js";
import { groupOffsets } from "./shares/stored-position.js";
import { workOnShares } from "./shares/work.js";
import { TopicAccess } from "./topic-access.js";
import { POSITIONS, setUpTopics } from "./topic-setup.js";
import { Forwarder } from "./writing/forwarder.js";
import { Producer } from "./writing/producer.js";
import { compressedSizeOf, plainSizeOf, RecordSizes } from "./writing/record-sizes.js";

/** Compressed, the extractions of 95 screenplays are at most 0.7 times their texts, and 1.8 times those compressed. */
const EXTRACTION_GROWTH = 3;

export async function openKafkaLog(settings: KafkaSettings, { readOnly, ...options }: LogOptions = {}): Promise<Log> {
  const brokers = settings.kafka ?? [];
  const client = { settings, brokers, security: securityOf(settings), waiting: new Set<symbol>(), ...options };
  const access = new TopicAccess(client, await framingOf(settings), readOnly);
  try {
    await access.makeContact();
    return new KafkaLog(access, new RecordSizes(readOnly ? new Map() : await setUpTopics(access.connection, settings)));
  } catch (error) {
    access.close();
    throw error;
  }
}

class KafkaLog implements Log {
  private readonly indexes = new Map<TopicName, KeyIndex>();
  private readonly producers = new Map<string | undefined, Producer>();
  private readonly forwarder: Forwarder;
  private readonly progress = new ProgressWatch();
  private readonly cleanUps = new Set<Promise<unknown>>();
  private readonly closing = new Subject<void>();
  private readonly inTurn = pLimit(1);
  private readonly repeaterId: string;
  private isClosed = false;

  constructor(
    private readonly access: TopicAccess,
    private readonly sizes: RecordSizes,
  ) {
    this.forwarder = new Forwarder(access, sizes);
    this.repeaterId = access.layout.onCluster(`repeat-${randomUUID()}`);
  }

  /** A document must also leave room for its extraction, or it would be accepted only to become a dead letter. */
  sizeRefusal({ topic, key, value }: Message): string | undefined {
    const { sizes, access } = this;
    const record = { key: Buffer.from(key ?? ""), value: value && asBuffer(value) };
    const refusal = sizes.refusal(access.layout.onCluster(topic), record);
    if (refusal || !roleInputs.extract.some((input) => input === topic)) return refusal;
    const extractions = access.layout.onCluster("extractions");
    const room = sizes.roomIn(extractions);
    if (plainSizeOf(record) <= room || EXTRACTION_GROWTH * compressedSizeOf(record) <= room) return undefined;
    return `the extraction of its ${value?.length} bytes could be over ${sizes.describeLimit(extractions)}`;
  }

  append(messages: readonly Message[]): Promise<void> {
    return this.inTurn(async () => {
      const batches = this.sizes.batchesOf(await this.access.place(messages));
      await this.withProducer(undefined, (producer) => producer.send(batches));
    });
  }

  repeat(place: Place): Promise<boolean> {
    return this.inTurn(() => this.withProducer(this.repeaterId, (producer) => this.forwarder.repeat(producer, place)));
  }

  async *read(topics: readonly TopicName[], from: Position, signal: AbortSignal): AsyncIterable<Fetch> {
    for await (const { slices, position } of this.access.follow(await this.access.partitions(topics), from, signal)) {
      yield { entries: await this.access.entriesOf(slices), position };
    }
  }

  async ends(topics: readonly TopicName[]): Promise<Position> {
    return this.access.layout.positionOf(await this.access.ends(await this.access.existingPartitions(topics)));
  }

  lookUp(topic: TopicName, keys: readonly string[]): Promise<Map<string, Entry>> {
    return this.indexOf(topic).lookUp(keys);
  }

  count(topic: TopicName): Promise<number> {
    return this.indexOf(topic).count();
  }

  async committed(role: Consumer): Promise<Position> {
    const { layout } = this.access;
    const partitions = await this.access.existingPartitions(roleInputs[role]);
    return layout.positionOf(await groupOffsets(this.access, layout.onCluster(role), partitions));
  }

  work<Output>(role: Consumer, pipeline: (claim: Claim) => Observable<Output>): Observable<Output> {
    const { access, sizes, forwarder } = this;
    const groupId = access.layout.onCluster(role);
    return defer(() => access.partitions(roleInputs[role])).pipe(
      switchMap((input) => {
        const shares = role === "extract" ? [...groupBy(input, ({ partition }) => partition).values()] : [input];
        const claimOf = (share: number) => {
          const transactionalId = role === "extract" ? `${groupId}-${share}` : groupId;
          return new KafkaClaim(access, sizes, forwarder, { groupId, transactionalId, partitions: shares[share]! });
        };
        return workOnShares({
          member: new GroupMember(access.client, groupId, shares),
          claimOf,
          pipeline: this.progress.watching(pipeline),
          track: (cleanUp) => this.track(cleanUp),
          stopping: access.client.stopping,
          logger: access.client.logger?.child({ role }),
        });
      }),
      takeUntil(this.closing),
    );
  }

  isStalled(): boolean {
    return this.access.client.waiting.size > 0 || this.progress.isStalled();
  }

  async close(): Promise<void> {
    this.closing.next();
    await Promise.all(this.cleanUps);
    this.isClosed = true;
    for (const producer of this.producers.values()) producer.close();
    this.access.close();
  }

  /** A producer that has failed is replaced, since it may have a gap in its sequence numbers or an open transaction. */
  private async withProducer<Result>(id: string | undefined, use: (producer: Producer) => Promise<Result>) {
    if (this.isClosed) throw new Error("the log is closed");
    const started = this.producers.get(id);
    const producer = started ?? new Producer(this.access.client, id);
    this.producers.set(id, producer);
    try {
      if (!started) await producer.start(this.access.layout.onCluster(POSITIONS));
      return await use(producer);
    } catch (error) {
      producer.close();
      this.producers.delete(id);
      throw error;
    }
  }

  private track(cleanUp: Promise<unknown>): void {
    this.cleanUps.add(cleanUp);
    void cleanUp.then(() => this.cleanUps.delete(cleanUp));
  }

  private indexOf(topic: TopicName): KeyIndex {
    if (!this.indexes.has(topic)) this.indexes.set(topic, new KeyIndex(this.access, topic));
    return this.indexes.get(topic)!;
  }
}
