import { connect, isIP, type Socket } from "node:net";
import { connect as connectTls } from "node:tls";
import type { Cluster, ISocketFactoryArgs } from "kafkajs";
import { groupBy } from "../../../operators/lists.js";
import { createCluster } from "./kafkajs.js";
import { type Broker, type Partition } from "./protocol.js";
import type { Security } from "./security.js";

const COORDINATOR_TYPES = { group: 0, transaction: 1 };
const KEEP_ALIVE_MS = 60_000;

/**
 * One view of the cluster: its sockets, leaders and coordinators. A session is never repaired, because kafkajs
 * keeps the half-read response of a broken socket. It ends at the first doubt, which fails all that it has in flight.
 */
export class Session {
  ended = false;
  private readonly cluster: Cluster;
  private readonly sockets = new Set<Socket>();
  private readonly coordinators = new Map<string, number>();

  constructor(
    seed: string,
    private readonly security: Security,
    timeoutMs: number,
  ) {
    this.cluster = createCluster({
      brokers: [seed],
      clientId: "dramatis",
      sasl: security.sasl,
      connectionTimeout: timeoutMs,
      socketFactory: (address) => this.openSocket(address),
    });
  }

  async start(topics: readonly string[]): Promise<void> {
    await this.cluster.connect();
    if (topics.length > 0) await this.locate(topics);
  }

  /** For requests that any broker can answer. */
  get seed(): Broker {
    return (this.cluster as unknown as { brokerPool: { seedBroker: Broker } }).brokerPool.seedBroker;
  }

  /** Learns the brokers, and the leaders of these topics. If none was ever named, kafkajs asks for all on the cluster. */
  async locate(topics: readonly string[]): Promise<void> {
    await this.cluster.addMultipleTargetTopics([...topics]);
  }

  brokerCount(): number {
    return this.cluster.getNodeIds().length;
  }

  partitions(topic: string): Partition[] {
    return this.cluster.findTopicPartitionMetadata(topic).map((_, partition) => ({ topic, partition }));
  }

  async byLeader<Each extends Partition>(partitions: readonly Each[]): Promise<Map<number, Each[]>> {
    await this.locate(partitions.map(({ topic }) => topic));
    return groupBy(partitions, ({ topic, partition }) =>
      Number(Object.keys(this.cluster.findLeaderForPartitions(topic, [partition]))[0]),
    );
  }

  /** Sends one request to the leader of each of these partitions. */
  async askLeaders<Each extends Partition, Answer>(
    partitions: readonly Each[],
    ask: (leader: Broker, led: Each[]) => Promise<Answer>,
  ): Promise<Answer[]> {
    return Promise.all(
      Array.from(await this.byLeader(partitions), async ([id, led]) => ask(await this.broker(id), led)),
    );
  }

  async broker(id: number): Promise<Broker> {
    return (await this.cluster.findBroker({ nodeId: String(id) })) as unknown as Broker;
  }

  async coordinator(of: keyof typeof COORDINATOR_TYPES, groupId: string): Promise<Broker> {
    const name = `${of} ${groupId}`;
    let id = this.coordinators.get(name);
    if (id === undefined) {
      await this.locate([]);
      const found = await this.seed.findGroupCoordinator({ groupId, coordinatorType: COORDINATOR_TYPES[of] });
      this.coordinators.set(name, (id = found.coordinator.nodeId));
    }
    return this.broker(id);
  }

  end(reason = "the connection was closed"): void {
    this.ended = true;
    for (const socket of this.sockets) socket.destroy(new Error(reason));
    this.sockets.clear();
  }

  private openSocket({ host, port, onConnect }: ISocketFactoryArgs): Socket {
    if (this.ended) throw new Error("the connection was closed");
    const { tls } = this.security;
    const socket = tls
      ? connectTls({ host, port, secureContext: tls, servername: isIP(host) ? undefined : host }, onConnect)
      : connect({ host, port }, onConnect);
    this.sockets.add(socket);
    return socket
      .setNoDelay()
      .setKeepAlive(true, KEEP_ALIVE_MS)
      .once("close", () => this.end());
  }
}
