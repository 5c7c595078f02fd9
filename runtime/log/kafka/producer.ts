import { groupBy } from "../../../operators/lists.js";
import { Fenced } from "../../../pipelines/log.js";
import type { Message } from "../../../schemas/topics.js";
import type { Connection } from "./connection.js";
import { type Failure, isStaleProducer } from "./failures.js";
import type { Cursor } from "./fetch.js";
import { type Broker, byTopic, idOf, type OutgoingRecord, type Partition, type ProducerIdentity } from "./protocol.js";

/** Upper bounds on what the wire format adds. */
const BATCH_OVERHEAD = 80;
const RECORD_OVERHEAD = 32;
const SEQUENCE_WRAP = 2 ** 31;

export type Placed = Partition & OutgoingRecord;

export const messageLimitOf = (maxBatchBytes: number): number => maxBatchBytes - BATCH_OVERHEAD - RECORD_OVERHEAD;

export const fits = ({ key, value }: Message, maxBatchBytes: number): boolean =>
  Buffer.byteLength(key ?? "") + (value?.length ?? 0) <= messageLimitOf(maxBatchBytes);

const sizeOf = ({ key, value }: OutgoingRecord) => RECORD_OVERHEAD + (key?.length ?? 0) + (value?.length ?? 0);

/** kafkajs sends a partition's records as one batch, however far over the broker's limit that is. */
function splitIntoBatches(records: Placed[], maxBatchBytes: number): Placed[][] {
  const batches: Placed[][] = [];
  let room = 0;
  for (const record of records) {
    if (sizeOf(record) > room) {
      batches.push([]);
      room = maxBatchBytes - BATCH_OVERHEAD;
    }
    batches.at(-1)!.push(record);
    room -= sizeOf(record);
  }
  return batches;
}

/**
 * A request whose answer was lost may still be on its way. Sent again, the first copy could land in the next
 * transaction, so the producer is given up. Its successor fences it, and then reads how the transaction ended.
 */
function giveUpIfUnanswered({ type, message }: Failure): void {
  if (type === undefined) throw new Fenced(`the outcome of a commit is unknown: ${message}`);
}

/** Writes each record once and in order, however often a request is repeated. It takes one call at a time. */
export class Producer {
  private readonly sequences = new Map<string, number>();

  private constructor(
    private readonly connection: Connection,
    private readonly identity: ProducerIdentity,
    private readonly maxBatchBytes: number,
  ) {}

  /** By the time this resolves, any earlier producer of the same transactional id is fenced and its transaction over. */
  static async start(connection: Connection, maxBatchBytes: number, transactionalId?: string): Promise<Producer> {
    const transactionTimeout = 1000 * connection.client.settings.kafkaTransactionSeconds;
    const { producerId, producerEpoch } = await connection.request(async (session) => {
      const broker = await (transactionalId ? session.coordinator("transaction", transactionalId) : session.seed);
      return broker.initProducerId({ transactionalId, transactionTimeout });
    });
    return new Producer(connection, { transactionalId, producerId, producerEpoch }, maxBatchBytes);
  }

  /** Resolves with the offset of the first record of one of the batches, which tells a lone record's place. */
  async send(records: readonly Placed[]): Promise<number> {
    const queues = Array.from(groupBy(records, idOf).values(), (each) => splitIntoBatches(each, this.maxBatchBytes));
    let offset = -1;
    for (let round = 0; queues.some((queue) => round < queue.length); round++) {
      offset = await this.sendBatches(queues.flatMap((queue) => queue.slice(round, round + 1)));
    }
    return offset;
  }

  /**
   * The commit order, which docs/deployment.md tabulates: open the transaction, write the records, write the offsets,
   * end it. `confirm` may abort it at the last moment. Rejects with `Fenced` when the producer is of no further use.
   */
  async transact(
    records: readonly Placed[],
    {
      offsets,
      confirm,
    }: { offsets?: { groupId: string; cursors: Cursor[] }; confirm?(offset: number): Promise<boolean> },
  ): Promise<boolean> {
    try {
      if (records.length > 0) await this.addPartitions(records);
      const offset = await this.send(records);
      if (offsets?.cursors.length) await this.sendOffsets(offsets.groupId, offsets.cursors);
      const transactionResult = (await confirm?.(offset)) ?? true;
      await this.askCoordinator((broker) => broker.endTxn({ ...this.identity, transactionResult }), giveUpIfUnanswered);
      return transactionResult;
    } catch (error) {
      throw isStaleProducer(error)
        ? new Fenced(`${this.identity.transactionalId} has a newer writer, or timed out`)
        : error;
    }
  }

  private async sendBatches(batches: Placed[][]): Promise<number> {
    const numbered = batches.map((messages) => {
      const { topic, partition } = messages[0]!;
      const firstSequence = this.sequences.get(idOf({ topic, partition })) ?? 0;
      this.sequences.set(idOf({ topic, partition }), (firstSequence + messages.length) % SEQUENCE_WRAP);
      return { topic, partition, firstSequence, messages };
    });
    // Every try sends every batch. A leader knows by its sequence number one that it already has.
    const answers = await this.connection.request((session) =>
      session.askLeaders(numbered, (leader, led) => leader.produce({ ...this.identity, topicData: byTopic(led) })),
    );
    return Number(answers[0]?.topics[0]?.partitions[0]?.baseOffset);
  }

  private async addPartitions(records: readonly Placed[]): Promise<void> {
    const topics = byTopic(records).map(({ topic, partitions }) => ({
      topic,
      partitions: [...new Set(partitions.map(({ partition }) => partition))],
    }));
    await this.askCoordinator((broker) => broker.addPartitionsToTxn({ ...this.identity, topics }));
  }

  private async sendOffsets(groupId: string, cursors: Cursor[]): Promise<void> {
    await this.askCoordinator((broker) => broker.addOffsetsToTxn({ ...this.identity, groupId }));
    await this.connection.request(
      async (session) => {
        const coordinator = await session.coordinator("group", groupId);
        await coordinator.txnOffsetCommit({ ...this.identity, groupId, topics: byTopic(cursors) });
      },
      { beforeRetry: giveUpIfUnanswered },
    );
  }

  private askCoordinator(ask: (coordinator: Broker) => Promise<unknown>, beforeRetry?: (failure: Failure) => void) {
    return this.connection.request(
      async (session) => ask(await session.coordinator("transaction", this.identity.transactionalId!)),
      { beforeRetry },
    );
  }
}
