import { setTimeout as sleep } from "node:timers/promises";
import kafkajs from "kafkajs";
import { type Client, Connection } from "./connection.js";
import { failureOf } from "./failures.js";
import { type Broker, byTopic, type Joined, type Partition } from "./protocol.js";
import { dealShares } from "./shares.js";

const { MemberAssignment, MemberMetadata } = kafkajs.AssignerProtocol;
const PROTOCOL = "dramatis-shares";
const MAX_HEARTBEAT_MS = 1000;
const LEAVE_SECONDS = 5;

const toUserData = (shares: readonly number[]) => Buffer.from(JSON.stringify(shares));
const sharesIn = (decoded: { userData: Buffer } | null): number[] => JSON.parse(String(decoded?.userData ?? "[]"));

/** A member of a consumer group. It only decides who should work on a share: transactions decide who can. */
export class GroupMember {
  private readonly connection: Connection;
  private readonly sessionMs: number;
  private memberId = "";
  private generationId?: number;
  private held: number[] = [];

  constructor(
    private readonly client: Client,
    private readonly groupId: string,
    private readonly shares: readonly Partition[][],
  ) {
    this.sessionMs = 1000 * client.settings.kafkaSessionSeconds;
    this.connection = new Connection(client, shares.flat());
  }

  private get topics(): string[] {
    return byTopic(this.shares.flat()).map(({ topic }) => topic);
  }

  /** Reports this member's shares each time the coordinator confirms them, until the signal aborts. Then it leaves. */
  async participate(report: (held: readonly number[]) => void, signal: AbortSignal): Promise<void> {
    signal.addEventListener("abort", () => this.connection.close());
    try {
      while (!signal.aborted) {
        if (!(await this.keepMembership())) continue;
        report(this.held);
        await sleep(Math.min(this.sessionMs / 6, MAX_HEARTBEAT_MS), undefined, { signal });
      }
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.connection.close();
      await this.leave();
    }
  }

  private async keepMembership(): Promise<boolean> {
    try {
      await this.connection.request(
        async (session) => {
          const coordinator = await session.coordinator("group", this.groupId);
          const { groupId, memberId, generationId: groupGenerationId } = this;
          if (groupGenerationId === undefined) await this.join(coordinator);
          else await coordinator.heartbeat({ groupId, memberId, groupGenerationId });
        },
        { heldMs: this.generationId === undefined ? 2 * this.sessionMs : 0 },
      );
      return true;
    } catch (error) {
      const { type } = failureOf(error);
      if (type === "UNKNOWN_MEMBER_ID") [this.memberId, this.held] = ["", []];
      else if (type !== "REBALANCE_IN_PROGRESS" && type !== "ILLEGAL_GENERATION") throw error;
      this.generationId = undefined;
      return false;
    }
  }

  /**
   * Work goes on meanwhile, and only the shares that move are interrupted. That holds for a member that was expelled
   * too: one that started over each time might never get past the step that made it miss its heartbeats.
   */
  private async join(coordinator: Broker): Promise<void> {
    const { groupId } = this;
    const metadata = MemberMetadata.encode({ version: 0, topics: this.topics, userData: toUserData(this.held) });
    const { memberId, generationId, members } = await coordinator.joinGroup({
      groupId,
      memberId: this.memberId,
      sessionTimeout: this.sessionMs,
      rebalanceTimeout: this.sessionMs,
      groupProtocols: [{ name: PROTOCOL, metadata }],
    });
    this.memberId = memberId;
    const synced = await coordinator.syncGroup({
      groupId,
      memberId,
      generationId,
      groupAssignment: this.assign(members),
    });
    this.held = sharesIn(MemberAssignment.decode(synced.memberAssignment));
    this.generationId = generationId;
  }

  /** Partitions are listed as any consumer lists them, so that Kafka's own tools show who reads what. */
  private assign(members: Joined["members"]) {
    const held = members.map(
      ({ memberId, memberMetadata }) => [memberId, sharesIn(MemberMetadata.decode(memberMetadata))] as const,
    );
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

  /** Spares the others a wait for the session to time out, which is all that a failure here costs. */
  private async leave(): Promise<void> {
    const { groupId, memberId, client } = this;
    if (!memberId) return;
    const settings = { ...client.settings, kafkaRequestSeconds: LEAVE_SECONDS, kafkaRetrySeconds: 0 };
    const connection = new Connection({ ...client, settings }, this.shares.flat());
    await connection
      .request(async (session) => (await session.coordinator("group", groupId)).leaveGroup({ groupId, memberId }))
      .catch((error: Error) => client.logger?.debug({ groupId, cause: error.message }, "could not leave the group"));
    connection.close();
  }
}
