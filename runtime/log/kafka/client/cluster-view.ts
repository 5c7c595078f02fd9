import kafkajs, { type Admin, type Broker, type Cluster } from "kafkajs";
import { groupBy } from "../../../../operators/lists.js";
import { byTopic, type Cursor, cursorsIn, type Partition, topicsOf } from "../partitions.js";
import type { Client } from "./client.js";
import { Session } from "./session.js";

/**
 * The cluster as one session knows it. It is never repaired, because kafkajs keeps the half-read response of a broken
 * socket: the session ends when any of its sockets closes.
 */
export class ClusterView {
  readonly session: Session;
  /** The size of the last reply to a fetch. */
  fetchedBytes = 0;
  private cluster!: Cluster;
  private connected?: Promise<void>;
  private connectedAdmin?: Promise<Admin>;
  private adminFocused?: Promise<unknown>;

  constructor(client: Client) {
    this.session = new Session(client, { retry: { retries: 0 }, onSocketClosed: () => this.session.end() });
    // This consumer never runs. An assigner is the one place where kafkajs hands out its brokers.
    const consumer = this.session.kafka.consumer({
      groupId: "unused",
      allowAutoTopicCreation: false,
      readUncommitted: true,
      partitionAssigners: [
        (given) => {
          this.cluster = given.cluster;
          return kafkajs.PartitionAssigners.roundRobin(given);
        },
      ],
    });
    consumer.on(consumer.events.REQUEST, ({ payload: { apiName, size } }) => {
      if (apiName === "Fetch") this.fetchedBytes = size;
    });
  }

  /** Until it has used a topic, an admin asks about all on the cluster, and fails if any of them has no leader. */
  async admin(topic?: string): Promise<Admin> {
    const connect = (admin: Admin) => admin.connect().then(() => admin);
    const admin = await (this.connectedAdmin ??= connect(this.session.kafka.admin()));
    if (topic) await (this.adminFocused ??= admin.fetchTopicOffsets(topic));
    return admin;
  }

  async partitions(topics: readonly string[]): Promise<Partition[]> {
    await (this.connected ??= this.cluster.connect());
    await this.cluster.addMultipleTargetTopics([...topics]);
    return topics.flatMap((topic) => {
      const { length } = this.cluster.findTopicPartitionMetadata(topic);
      // kafkajs counts a topic as known once anyone has asked for it, even if that request failed.
      if (length === 0) throw new kafkajs.KafkaJSError(`the partitions of ${topic} are not known`);
      return Array.from({ length }, (_, partition) => ({ topic, partition }));
    });
  }

  async brokerCount(): Promise<number> {
    await this.partitions([]);
    return this.cluster.getNodeIds().length;
  }

  /** Ends are high watermarks. Those of an admin stop at an open transaction, and so before records committed since. */
  async offsets(partitions: readonly Partition[], which: "start" | "end"): Promise<Cursor[]> {
    await this.partitions(topicsOf(partitions));
    const topics = byTopic(partitions).map((each) => ({ ...each, fromBeginning: which === "start" }));
    return cursorsIn(await this.cluster.fetchTopicsOffset(topics));
  }

  async byLeader<Each extends Partition>(partitions: readonly Each[]): Promise<Map<string, Each[]>> {
    await this.partitions(topicsOf(partitions));
    return groupBy(
      partitions,
      ({ topic, partition }) => Object.keys(this.cluster.findLeaderForPartitions(topic, [partition]))[0]!,
    );
  }

  broker(nodeId: string): Promise<Broker> {
    return this.cluster.findBroker({ nodeId });
  }
}
