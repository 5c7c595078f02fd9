import { randomUUID } from "node:crypto";
import pLimit from "p-limit";
import { defer, type Observable, Subject, switchMap, takeUntil } from "rxjs";
import { groupBy } from "../../../operators/lists.js";
import {
  type Claim,
  type Consumer,
  type Entry,
  type Fetch,
  type Log,
  type Place,
  type Position,
  roleInputs,
} from "../../../pipelines/log.js";
import { InputError } from "../../../schemas/errors.js";
import type { Message, TopicName } from "../../../schemas/topics.js";
import type { KafkaSettings } from "../../settings/kafka.js";
import type { LogOptions } from "../open.js";
import { ProgressWatch } from "../progress.js";
import { KafkaClaim } from "./claim.js";
import { framingOf } from "./framing.js";
import { GroupMember } from "./group.js";
import { KeyIndex } from "./key-index.js";
import { fits, messageLimitOf, Producer } from "./producer.js";
import { securityOf } from "./security.js";
import { groupOffsets } from "./stored-position.js";
import { TopicAccess } from "./topic-access.js";
import { setUpTopics } from "./topic-setup.js";
import { workOnShares } from "./work.js";

export async function openKafkaLog(settings: KafkaSettings, options: LogOptions = {}): Promise<Log> {
  const client = { settings, brokers: settings.kafka ?? [], security: securityOf(settings), ...options };
  const access = new TopicAccess(client, await framingOf(settings));
  try {
    await access.makeContact();
    return new KafkaLog(access, options.readOnly ? 0 : await setUpTopics(access.connection, settings));
  } catch (error) {
    access.close();
    throw error;
  }
}

class KafkaLog implements Log {
  readonly maxMessageBytes: number;
  private readonly indexes = new Map<TopicName, KeyIndex>();
  private readonly cleanUps = new Set<Promise<unknown>>();
  private readonly closing = new Subject<void>();
  private readonly inTurn = pLimit(1);
  private readonly progress = new ProgressWatch();
  private appender?: Producer;
  private repeater?: Producer;

  constructor(
    private readonly access: TopicAccess,
    private readonly maxBatchBytes: number,
  ) {
    this.maxMessageBytes = messageLimitOf(maxBatchBytes);
  }

  sizeRefusal(message: Message): string | undefined {
    if (fits(message, this.maxBatchBytes)) return undefined;
    return `its ${message.value?.length} bytes are over the log's limit of ${this.maxMessageBytes}: split it`;
  }

  isStalled(): boolean {
    return this.progress.isStalled();
  }

  append(messages: readonly Message[]): Promise<void> {
    return this.inTurn(async () => {
      const tooLarge = messages.find((message) => !fits(message, this.maxBatchBytes));
      if (tooLarge) {
        const limit = `${this.maxMessageBytes} bytes that Kafka's max.message.bytes allows`;
        throw new InputError(`${tooLarge.key} is over the limit of ${limit} in ${tooLarge.topic}`);
      }
      const producer = this.appender ?? (await Producer.start(this.access.connection, this.maxBatchBytes));
      // A producer that has failed has a gap in its sequence numbers.
      this.appender = undefined;
      await producer.send(await this.access.place(messages));
      this.appender = producer;
    });
  }

  /** Writes first, in a transaction, which fixes the copy's place. Whatever came before that place decides its end. */
  repeat({ topic, key, partition, offset }: Place): Promise<boolean> {
    return this.inTurn(async () => {
      const value = (await this.lookUp(topic, [key ?? ""])).get(key ?? "")?.value;
      if (!value) return false;
      const id = this.access.layout.onCluster(`repeat-${randomUUID()}`);
      const producer = this.repeater ?? (await Producer.start(this.access.connection, this.maxBatchBytes, id));
      this.repeater = undefined;
      const copy = (await this.access.place([{ topic, key, value }]))[0]!;
      const confirm = async (copyOffset: number) => {
        const place = { topic: copy.topic, partition: copy.partition, offset: copyOffset };
        const latest = await this.indexOf(topic).latestBefore(key ?? "", place);
        // A record from the wrong partition has no known order with those on the right one.
        return partition === copy.partition ? latest?.offset === offset : latest === undefined;
      };
      const isRepeated = await producer.transact([copy], { confirm });
      this.repeater = producer;
      return isRepeated;
    });
  }

  async *read(topics: readonly TopicName[], from: Position, signal: AbortSignal): AsyncIterable<Fetch> {
    yield* this.access.read(await this.access.partitions(topics), from, signal);
  }

  async ends(topics: readonly TopicName[]): Promise<Position> {
    return this.access.layout.positionOf(await this.access.ends(await this.access.partitions(topics)));
  }

  lookUp(topic: TopicName, keys: readonly string[]): Promise<Map<string, Entry>> {
    return this.indexOf(topic).lookUp(keys);
  }

  count(topic: TopicName): Promise<number> {
    return this.indexOf(topic).count();
  }

  async committed(role: Consumer): Promise<Position> {
    const { layout } = this.access;
    const partitions = await this.access.partitions(roleInputs[role]);
    return layout.positionOf(await groupOffsets(this.access, layout.onCluster(role), partitions));
  }

  work<Output>(role: Consumer, pipeline: (claim: Claim) => Observable<Output>): Observable<Output> {
    const groupId = this.access.layout.onCluster(role);
    return defer(() => this.access.partitions(roleInputs[role])).pipe(
      switchMap((input) => {
        const shares = role === "extract" ? [...groupBy(input, ({ partition }) => partition).values()] : [input];
        const claimOf = (share: number) => {
          const transactionalId = role === "extract" ? `${groupId}-${share}` : groupId;
          return new KafkaClaim(
            this.access,
            { groupId, transactionalId, partitions: shares[share]! },
            this.maxBatchBytes,
          );
        };
        return workOnShares({
          member: new GroupMember(this.access.client, groupId, shares),
          claimOf,
          pipeline: this.progress.watching(pipeline),
          track: (cleanUp) => this.track(cleanUp),
          stopping: this.access.client.stopping,
          logger: this.access.client.logger?.child({ role }),
        });
      }),
      takeUntil(this.closing),
    );
  }

  async close(): Promise<void> {
    this.closing.next();
    await Promise.all(this.cleanUps);
    this.access.close();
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
