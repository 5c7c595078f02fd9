// The requests of a kafkajs broker that are used here. Its own declarations leave most of them out.
import { groupBy } from "../../../operators/lists.js";

export const READ_UNCOMMITTED = 0;
export const READ_COMMITTED = 1;

/** A partition, by its topic's name on the cluster. */
export interface Partition {
  topic: string;
  partition: number;
}

export type ByTopic<Each> = Array<{ topic: string; partitions: Each[] }>;

export interface OutgoingRecord {
  key: Buffer | null;
  value: Buffer | null;
  timestamp: number;
}

export interface FetchedRecord {
  key: Buffer | null;
  value: Buffer | null;
  offset: string;
  timestamp: string;
  isControlRecord: boolean;
  batchContext: { firstOffset: string; lastOffsetDelta: number; producerId: string; inTransaction: boolean };
}

export interface FetchedPartition {
  partition: number;
  lastStableOffset: string;
  abortedTransactions: Array<{ producerId: string; firstOffset: string }>;
  messages: FetchedRecord[];
}

export interface ProducerIdentity {
  transactionalId?: string;
  producerId: string;
  producerEpoch: number;
}

export interface Membership {
  groupId: string;
  memberId: string;
  generationId: number;
}

export interface Joined extends Omit<Membership, "groupId"> {
  /** Empty unless this member leads the group. */
  members: Array<{ memberId: string; memberMetadata: Buffer }>;
}

type Offsets = Promise<{ responses: ByTopic<{ partition: number; offset: string }> }>;

export interface Broker {
  metadata(topics: string[]): Promise<unknown>;
  findGroupCoordinator(request: {
    groupId: string;
    coordinatorType: number;
  }): Promise<{ coordinator: { nodeId: number } }>;
  createTopics(request: { topics: object[]; timeout: number }): Promise<unknown>;
  describeConfigs(request: { resources: Array<{ type: number; name: string }> }): Promise<{
    resources: Array<{ resourceName: string; configEntries: Array<{ configName: string; configValue: string }> }>;
  }>;

  listOffsets(request: { isolationLevel: number; topics: ByTopic<Partition & { timestamp: number }> }): Offsets;
  fetch(request: {
    isolationLevel: number;
    maxWaitTime: number;
    maxBytes: number;
    topics: ByTopic<Partition & { fetchOffset: number; maxBytes: number }>;
  }): Promise<{ responses: Array<{ topicName: string; partitions: FetchedPartition[] }> }>;

  initProducerId(request: { transactionalId?: string; transactionTimeout: number }): Promise<ProducerIdentity>;
  produce(
    request: ProducerIdentity & {
      topicData: ByTopic<Partition & { firstSequence: number; messages: OutgoingRecord[] }>;
    },
  ): Promise<{ topics: Array<{ partitions: Array<{ baseOffset: string }> }> }>;
  addPartitionsToTxn(request: ProducerIdentity & { topics: ByTopic<number> }): Promise<unknown>;
  addOffsetsToTxn(request: ProducerIdentity & { groupId: string }): Promise<unknown>;
  txnOffsetCommit(
    request: ProducerIdentity & { groupId: string; topics: ByTopic<Partition & { offset: number }> },
  ): Promise<unknown>;
  endTxn(request: ProducerIdentity & { transactionResult: boolean }): Promise<unknown>;

  offsetFetch(request: { groupId: string; topics: ByTopic<Partition> }): Offsets;
  joinGroup(request: {
    groupId: string;
    memberId: string;
    sessionTimeout: number;
    rebalanceTimeout: number;
    groupProtocols: Array<{ name: string; metadata: Buffer }>;
  }): Promise<Joined>;
  syncGroup(
    request: Membership & { groupAssignment: Array<{ memberId: string; memberAssignment: Buffer }> },
  ): Promise<{ memberAssignment: Buffer }>;
  heartbeat(request: { groupId: string; memberId: string; groupGenerationId: number }): Promise<unknown>;
  leaveGroup(request: { groupId: string; memberId: string }): Promise<unknown>;
}

export const byTopic = <Each extends Partition>(partitions: readonly Each[]): ByTopic<Each> =>
  Array.from(
    groupBy(partitions, ({ topic }) => topic),
    ([topic, partitions]) => ({ topic, partitions }),
  );

/** The offsets of a response, with the -1 that stands for none left out. */
export const offsetsOf = ({ responses }: Awaited<Offsets>): Array<Partition & { offset: number }> =>
  responses
    .flatMap(({ topic, partitions }) =>
      partitions.map(({ partition, offset }) => ({ topic, partition, offset: +offset })),
    )
    .filter(({ offset }) => offset >= 0);

export const idOf = ({ topic, partition }: Partition): string => `${topic}:${partition}`;
