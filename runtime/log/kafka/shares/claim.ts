import { setTimeout as sleep } from "node:timers/promises";
import { Fenced, type Fetch, type Position } from "../../../../pipelines/log.js";
import { furthest } from "../../../../pipelines/position.js";
import type { Message } from "../../../../schemas/topics.js";
import type { Partition } from "../partitions.js";
import type { Slice } from "../reading/fetch.js";
import type { TopicAccess } from "../topic-access.js";
import type { Forwarder } from "../writing/forwarder.js";
import { Producer } from "../writing/producer.js";
import type { RecordSizes } from "../writing/record-sizes.js";
import { groupOffsets, StoredPosition } from "./stored-position.js";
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
  hasForwarded = false;
  private readonly copy: StoredPosition;
  private readonly producer: Producer;
  /** Strays before this have been dealt with. One that was forwarded long ago must not come back. */
  private forwardedTo: Position = {};
  private lastWrite = Promise.resolve();
  private isReleased = false;

  constructor(
    private readonly access: TopicAccess,
    private readonly sizes: RecordSizes,
    private readonly forwarder: Forwarder,
    private readonly share: Share,
  ) {
    this.producer = new Producer(access.client, share.transactionalId);
    this.copy = new StoredPosition(access, share.transactionalId);
  }

  /** Fences first. A position read before that could still be moved by the previous holder. */
  async take(): Promise<void> {
    const { groupId, partitions } = this.share;
    await this.producer.start(partitions[0]!.topic);
    const cursors = await groupOffsets(this.access, groupId, partitions);
    this.committed = cursors.length > 0 ? this.access.layout.positionOf(cursors) : await this.copy.read();
    this.forwardedTo = this.committed;
    if (cursors.length === 0 && Object.keys(this.committed).length > 0) await this.commit([], this.committed);
  }

  async *read(from: Position, signal: AbortSignal): AsyncIterable<Fetch> {
    for await (const { slices, position } of this.access.follow(this.share.partitions, from, signal)) {
      await this.forwardStrays(slices);
      yield { entries: await this.access.entriesOf(slices, { withRefusals: true }), position };
    }
  }

  async ends(): Promise<Position> {
    return this.access.layout.positionOf(await this.access.ends(this.share.partitions));
  }

  commit(messages: readonly Message[], position: Position): Promise<void> {
    const { groupId, partitions } = this.share;
    return this.inTurn(async () => {
      const reached = furthest(this.committed, position);
      const records = [...(await this.access.place(messages)), await this.copy.record(reached)];
      const offsets = { groupId, cursors: this.access.layout.cursorsOf(partitions, reached) };
      await this.producer.transact(this.sizes.batchesOf(records), { offsets });
    });
  }

  async release(): Promise<void> {
    this.isReleased = true;
    await Promise.race([this.lastWrite.catch(() => {}), sleep(RELEASE_GRACE_MS, undefined, { ref: false })]);
    this.producer.close();
  }

  private async forwardStrays(slices: Slice[]): Promise<void> {
    const { layout } = this.access;
    const strays = layout
      .cursorsOf(slices, this.forwardedTo)
      .flatMap(({ offset }, i) => this.access.straysIn(slices[i]!).filter(({ record }) => +record.offset >= offset));
    this.forwardedTo = furthest(this.forwardedTo, layout.positionOf(slices));
    if (strays.length === 0) return;
    this.hasForwarded = true;
    await this.inTurn(() => this.forwarder.forward(this.producer, strays));
  }

  /** After one write has failed, so does every later one: its transaction may still be open. */
  private inTurn(write: () => Promise<void>): Promise<void> {
    if (this.isReleased) return Promise.reject(new Fenced(`${this.share.transactionalId} was given up`));
    return (this.lastWrite = this.lastWrite.then(write));
  }
}
