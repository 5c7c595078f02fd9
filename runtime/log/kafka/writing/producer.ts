import kafkajs, { type Producer as KafkaProducer, type Sender } from "kafkajs";
import { Fenced } from "../../../../pipelines/log.js";
import type { Client } from "../client/client.js";
import { type Failure, failureOf, isStaleProducer } from "../client/failures.js";
import { type RetryOptions, retrying } from "../client/retrying.js";
import { Session } from "../client/session.js";
import { byTopic, type Cursor } from "../partitions.js";
import type { RecordBatch } from "./record-sizes.js";

/** Enough for kafkajs to step past a broker that has gone. It insists on some for an idempotent producer. */
const QUICK_RETRIES = { retries: 3, initialRetryTime: 10 };
/** It looks for coordinators through any broker that it knows of, so it must soon forget one that is silent. */
const METADATA_MAX_AGE_MS = 10_000;

export interface TransactionOptions {
  offsets?: { groupId: string; cursors: Cursor[] };
  /** Is given the first offset of the last batch, and may abort the transaction at the last moment. */
  confirm?(offset: number): Promise<boolean>;
}

/** A request whose answer was lost may still be on its way. Sent again, its first copy could land in the next transaction. */
function giveUpIfUnanswered({ type, message }: Failure): void {
  if (type === undefined) throw new Fenced(`the outcome of a commit is unknown: ${message}`);
}

/** The producer of kafkajs, for one call at a time. After a call has failed it is of no further use. */
export class Producer {
  private readonly closing = new AbortController();
  private session?: Session;
  private producer!: KafkaProducer;

  constructor(
    private readonly client: Client,
    private readonly transactionalId?: string,
  ) {}

  /** By the time this resolves, any earlier producer of the same transactional id is fenced and its transaction over. */
  start(anyTopic: string): Promise<void> {
    const { client, transactionalId } = this;
    return retrying(client, this.closing.signal, () => {
      this.session?.end();
      this.session = new Session(client, { retry: QUICK_RETRIES });
      const producer = (this.producer = this.session.kafka.producer({
        transactionalId,
        idempotent: !transactionalId,
        transactionTimeout: 1000 * client.settings.kafkaTransactionSeconds,
        allowAutoTopicCreation: false,
        metadataMaxAge: METADATA_MAX_AGE_MS,
        createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
      }));
      return this.session.request(async () => {
        // Until it has used a topic, a producer asks about all on the cluster, and fails if any of them has no leader.
        await producer.connect().catch((error: unknown) => {
          if (failureOf(error).type !== "LEADER_NOT_AVAILABLE") throw error;
        });
        await producer.send({ topic: anyTopic, messages: [] });
        // It takes its id at its first transaction, or else on connecting. An empty transaction sends nothing more.
        await (transactionalId ? (await producer.transaction()).abort() : producer.connect());
      });
    });
  }

  async send(batches: readonly RecordBatch[]): Promise<void> {
    await this.sendThrough(this.producer, batches);
  }

  /**
   * The commit order, which docs/deployment.md tabulates: open the transaction, write the records, write the offsets,
   * end it. Rejects with `Fenced` when only a successor can tell how it ended, or redo it.
   */
  async transact(batches: readonly RecordBatch[], { offsets, confirm }: TransactionOptions): Promise<boolean> {
    try {
      const transaction = await this.producer.transaction();
      const offset = await this.sendThrough(transaction, batches, {
        // The broker has aborted it by then. A successor also has clean sockets, which may be all that was wrong.
        beforeRetry: (failure, seconds) =>
          seconds > this.client.settings.kafkaTransactionSeconds && giveUpIfUnanswered(failure),
      });
      if (offsets) {
        const topics = byTopic(offsets.cursors).map(({ topic, partitions }) => ({
          topic,
          partitions: partitions.map(({ partition, offset: next }) => ({ partition, offset: String(next) })),
        }));
        const send = () => transaction.sendOffsets({ consumerGroupId: offsets.groupId, topics });
        await this.request(send, { beforeRetry: giveUpIfUnanswered });
      }
      const isConfirmed = (await confirm?.(offset)) ?? true;
      await this.request(isConfirmed ? transaction.commit : transaction.abort, {
        // kafkajs lets a transaction be ended only once.
        beforeRetry: ({ message }) => giveUpIfUnanswered(new Error(message)),
      });
      return isConfirmed;
    } catch (error) {
      if (!isStaleProducer(failureOf(error))) throw error;
      throw new Fenced(`${this.transactionalId} has a newer writer, or timed out`);
    }
  }

  close(): void {
    this.closing.abort();
    this.session?.end();
  }

  /**
   * One batch to a request, so that a retry repeats it under the same sequence number. When kafkajs retries a send to
   * several brokers it skips those that have answered, and loses the records of a partition that has moved to one.
   */
  private async sendThrough(sender: Sender, batches: readonly RecordBatch[], options?: RetryOptions): Promise<number> {
    let offset = -1;
    for (const { topic, records, isCompressed } of batches) {
      const messages = records.map((record) => ({ ...record, timestamp: String(record.timestamp) }));
      const compression = kafkajs.CompressionTypes[isCompressed ? "GZIP" : "None"];
      offset = await this.request(async () => {
        const [stored] = await sender.send({ topic, messages, compression });
        if (!stored) throw new kafkajs.KafkaJSError(`a partition of ${topic} is not known`);
        return Number(stored.baseOffset);
      }, options);
    }
    return offset;
  }

  private request<Answer>(send: () => Promise<Answer>, options?: RetryOptions): Promise<Answer> {
    return retrying(this.client, this.closing.signal, () => this.session!.request(send), options);
  }
}
