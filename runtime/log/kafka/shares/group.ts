import { setTimeout as sleep } from "node:timers/promises";
import kafkajs, { type Assigner, type Consumer, type GroupMember as Member } from "kafkajs";
import type { Client } from "../client/client.js";
import { retrying } from "../client/retrying.js";
import { Session } from "../client/session.js";
import { byTopic, type Partition, topicsOf } from "../partitions.js";
import { dealShares } from "./deal.js";

const { MemberAssignment, MemberMetadata } = kafkajs.AssignerProtocol;
const PROTOCOL = "dramatis-shares";
const MAX_HEARTBEAT_MS = 1000;
const LEAVE_MS = 5000;
const RETRY = { retries: 8, initialRetryTime: 10, maxRetryTime: 250, restartOnFailure: async () => false };

const toUserData = (shares: readonly number[]) => Buffer.from(JSON.stringify(shares));

/**
 * A member of a consumer group. It only decides who should work on a share: transactions decide who can.
 *
 * It is a consumer of kafkajs with every topic paused, which therefore never waits for a pipeline and misses no
 * heartbeat. Work goes on while it joins, even after it was expelled, and only the shares that move are interrupted.
 */
export class GroupMember {
  private readonly sessionMs: number;
  private readonly topics: string[];
  private held: number[] = [];
  private confirmedAt = -Infinity;
  /** kafkajs goes on with its heartbeats after a join that failed halfway, with no assignment. */
  private isJoining = false;

  constructor(
    private readonly client: Client,
    private readonly groupId: string,
    private readonly shares: readonly Partition[][],
  ) {
    this.sessionMs = 1000 * client.settings.kafkaSessionSeconds;
    this.topics = topicsOf(shares.flat());
  }

  /** Reports this member's shares each time the coordinator confirms them, until the signal aborts. Then it leaves. */
  async participate(report: (held: readonly number[]) => void, signal: AbortSignal): Promise<void> {
    try {
      while (!signal.aborted) await retrying(this.client, signal, () => this.stay(report, signal));
    } catch (error) {
      if (!signal.aborted) throw error;
    }
  }

  /** One consumer's stay in the group. Rejects only if it never got in. */
  private async stay(report: (held: readonly number[]) => void, signal: AbortSignal): Promise<void> {
    const session = new Session(this.client, { retry: RETRY });
    const heartbeatInterval = Math.min(this.sessionMs / 6, MAX_HEARTBEAT_MS);
    const consumer = session.kafka.consumer({
      groupId: this.groupId,
      partitionAssigners: [() => this.assigner()],
      sessionTimeout: this.sessionMs,
      rebalanceTimeout: this.sessionMs,
      heartbeatInterval,
      maxWaitTimeInMs: heartbeatInterval / 4,
      metadataMaxAge: Infinity,
      allowAutoTopicCreation: false,
      retry: RETRY,
    });
    let end!: (cause?: Error) => void;
    const ended = new Promise<Error | undefined>((resolve) => (end = resolve));
    const silenceMs = this.sessionMs + 1000 * this.client.settings.kafkaRequestSeconds;
    const silence = setTimeout(() => end(new kafkajs.KafkaJSError(`no answer in ${silenceMs / 1000} s`)), silenceMs);
    let hasJoined = false;
    const confirm = () => {
      if (this.isJoining || session.ended || signal.aborted) return;
      hasJoined = true;
      silence.refresh();
      this.confirmedAt = performance.now();
      report(this.held);
    };
    consumer.on(consumer.events.GROUP_JOIN, ({ payload: { memberAssignment } }) => {
      const isAssigned = ({ topic, partition }: Partition) => memberAssignment[topic]?.includes(partition);
      this.held = this.shares.flatMap((partitions, share) => (partitions.some(isAssigned) ? share : []));
      this.isJoining = false;
      confirm();
    });
    consumer.on(consumer.events.HEARTBEAT, confirm);
    consumer.on(consumer.events.CRASH, ({ payload: { error } }) => end(error));
    const leave = () => end();
    signal.addEventListener("abort", leave);

    const started = this.start(consumer).catch(end);
    const cause = await ended;
    signal.removeEventListener("abort", leave);
    clearTimeout(silence);
    // A consumer that has lost its member id sends nothing, so it outlives its sockets unless it is stopped.
    const left = started.then(consumer.disconnect).catch(() => {});
    // Leaving spares the others a wait for the session to time out, which is all that a failure here costs.
    if (!cause) await Promise.race([left, sleep(LEAVE_MS, undefined, { ref: false })]);
    session.end();
    if (cause && !hasJoined) throw session.explain(cause);
  }

  private async start(consumer: Consumer): Promise<void> {
    await consumer.connect();
    await consumer.subscribe({ topics: this.topics });
    const joined = consumer.run({ autoCommit: false });
    consumer.pause(this.topics.map((topic) => ({ topic })));
    await joined;
  }

  private assigner(): Assigner {
    return {
      name: PROTOCOL,
      version: 0,
      protocol: ({ topics }) => {
        this.isJoining = true;
        // After a session's silence the shares may have a new holder, who should keep them.
        const kept = performance.now() - this.confirmedAt < this.sessionMs ? this.held : [];
        return { name: PROTOCOL, metadata: MemberMetadata.encode({ version: 0, topics, userData: toUserData(kept) }) };
      },
      assign: async ({ members }) => this.assign(members),
    };
  }

  /** Partitions are listed as any consumer lists them, so that Kafka's own tools show who reads what. */
  private assign(members: Member[]) {
    const held = members.map(({ memberId, memberMetadata }): [string, number[]] => [
      memberId,
      JSON.parse(String(MemberMetadata.decode(memberMetadata)!.userData)),
    ]);
    return Array.from(dealShares(this.shares.length, new Map(held)), ([memberId, shares]) => {
      const topics = byTopic(shares.flatMap((share) => this.shares[share]!));
      const assignment = Object.fromEntries(
        topics.map(({ topic, partitions }) => [topic, partitions.map((each) => each.partition)]),
      );
      return {
        memberId,
        memberAssignment: MemberAssignment.encode({ version: 0, assignment, userData: toUserData(shares) }),
      };
    });
  }
}
