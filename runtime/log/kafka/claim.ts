import { setTimeout as sleep } from "node:timers/promises";
import { Fenced, type Fetch, type Position } from "../../../pipelines/log.js";
import { furthest } from "../../../pipelines/position.js";
import type { Message } from "../../../schemas/topics.js";
import { Connection } from "./connection.js";
import { fits, Producer } from "./producer.js";
import type { Partition } from "./protocol.js";
import { groupOffsets, StoredPosition } from "./stored-position.js";
import type { TopicAccess } from "./topic-access.js";
import type { ReleasableClaim } from "./work.js";

/** A transaction that is cut off holds up every reader of its partitions, so one in progress is given time to end. */
const RELEASE_GRACE_MS = 10_000;

export interface Share {
  groupId: string;
  /** The same for every holder of the share. Fencing rests on that alone. */
  transactionalId: string;
  partitions: Partition[];
}

export class KafkaClaim implements ReleasableClaim {
  committed: Position = {};
  private readonly connection: Connection;
  private readonly copy: StoredPosition;
  private producer?: Producer;
  private lastCommit = Promise.resolve();
  private isReleased = false;

  constructor(
    private readonly access: TopicAccess,
    private readonly share: Share,
    private readonly maxBatchBytes: number,
  ) {
    this.connection = new Connection(access.client, share.partitions);
    this.copy = new StoredPosition(access, share.transactionalId);
  }

  /** Fences first. A position read before that could still be moved by the previous holder. */
  async take(): Promise<void> {
    const { groupId, transactionalId, partitions } = this.share;
    this.producer = await Producer.start(this.connection, this.maxBatchBytes, transactionalId);
    const cursors = await groupOffsets(this.access, groupId, partitions);
    this.committed = this.access.layout.positionOf(cursors);
    if (cursors.length > 0) return;
    this.committed = await this.copy.read();
    if (Object.keys(this.committed).length > 0) await this.commit([], this.committed);
  }

  read(from: Position, signal: AbortSignal): AsyncIterable<Fetch> {
    return this.access.read(this.share.partitions, from, signal);
  }

  async ends(): Promise<Position> {
    return this.access.layout.positionOf(await this.access.ends(this.share.partitions));
  }

  /** After one commit has failed, so does every later one: its transaction may still be open. */
  commit(messages: readonly Message[], position: Position): Promise<void> {
    if (this.isReleased) return Promise.reject(new Fenced(`${this.share.transactionalId} was given up`));
    return (this.lastCommit = this.lastCommit.then(() => this.write(messages, position)));
  }

  async release(): Promise<void> {
    this.isReleased = true;
    await Promise.race([this.lastCommit.catch(() => {}), sleep(RELEASE_GRACE_MS, undefined, { ref: false })]);
    this.connection.close();
  }

  private async write(messages: readonly Message[], position: Position): Promise<void> {
    const { groupId, partitions } = this.share;
    const records = await this.access.place(messages.filter((message) => this.admit(message)));
    const reached = furthest(this.committed, position);
    records.push(await this.copy.record(reached));
    await this.producer!.transact(records, {
      offsets: { groupId, cursors: this.access.layout.cursorsOf(partitions, reached) },
    });
  }

  /** A record that can never be stored would stop its role for good. `extract` has made a dead letter of any such. */
  private admit(message: Message): boolean {
    if (fits(message, this.maxBatchBytes)) return true;
    const { topic, key, value } = message;
    this.access.client.logger?.error(
      { topic, key: key?.slice(0, 500), bytes: value?.length, limit: this.maxBatchBytes },
      "left out a record that is over its topic's max.message.bytes",
    );
    return false;
  }
}
