import { constants } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Database, RootDatabase } from "lmdb";
import { defer, firstValueFrom, fromEvent, merge, mergeMap, type Observable, Subject, timer } from "rxjs";
import type { Claim, Consumer, Entry, Fetch, Log, Place, Position } from "../../pipelines/log.js";
import { Fenced, partitionName, roleInputs, TOMBSTONE_MS } from "../../pipelines/log.js";
import { InputError } from "../../schemas/errors.js";
import { type Message, type TopicName, topicsByName } from "../../schemas/topics.js";
import { prepareDataFolder } from "../data-folder.js";
import { openWholeLmdb } from "./embedded-file.js";
import { EmbeddedTopic } from "./embedded-topic.js";
import { ProgressWatch } from "./progress.js";

const FETCH_BYTES = 512 << 10;
const FETCH_ENTRIES = 5000;
/** How soon a reader notices what another process wrote. This process's own writes wake it at once. */
const POLL_MS = 50;

interface Holder {
  /** Counts the claims on the role. Only the latest may commit. */
  epoch: number;
  position: Position;
}

const damaged = (path: string, sign: string): InputError =>
  new InputError(
    `the log in ${path} is damaged: ${sign}. Restore the data folder from a backup. ` +
      "Do not rebuild or delete its analytics, which may be the only other copy of the results.",
  );

/** The log of a data folder. Any number of processes can have it open, and each topic has one partition. */
export class EmbeddedLog implements Log {
  private readonly root: RootDatabase;
  private readonly topics: Record<TopicName, EmbeddedTopic>;
  private readonly holders: Database<Holder, Consumer>;
  private readonly written = new Subject<void>();
  private readonly progress = new ProgressWatch();
  private closed = false;

  constructor(private readonly folder: string) {
    prepareDataFolder(folder);
    const path = join(folder, "log");
    this.root = openWholeLmdb(path, (sign) => damaged(path, sign));
    this.holders = this.root.openDB({ name: "roles" });
    const offsets = this.root.openDB<number, string>({ name: "offsets" });
    const names = Object.keys(topicsByName) as TopicName[];
    this.topics = Object.fromEntries(
      names.map((name) => [name, new EmbeddedTopic(this.root, name, offsets)]),
    ) as Record<TopicName, EmbeddedTopic>;
  }

  sizeRefusal(): undefined {}

  append(messages: readonly Message[]): Promise<void> {
    return this.transact(() => this.write(messages));
  }

  repeat({ topic, key, offset }: Place): Promise<boolean> {
    return this.transact(() => {
      const current = key === null ? undefined : this.topics[topic].current(key);
      if (current?.offset !== offset) return false;
      this.write([{ topic, key, value: current.value }]);
      return true;
    });
  }

  async *read(topics: readonly TopicName[], from: Position, signal: AbortSignal): AsyncIterable<Fetch> {
    let position = from;
    while (!signal.aborted && !this.closed) {
      const fetch = this.fetch(topics, position);
      if (fetch) {
        position = fetch.position;
        yield fetch;
      }
      // Even with more to read, wait a turn: a long replay must not starve timers and commits.
      await firstValueFrom(merge(timer(fetch ? 0 : POLL_MS), this.written, fromEvent(signal, "abort")));
    }
  }

  async ends(topics: readonly TopicName[]): Promise<Position> {
    this.root.resetReadTxn();
    return Object.fromEntries(topics.map((name) => [partitionName(name, 0), this.topics[name].end]));
  }

  async lookUp(topic: TopicName, keys: readonly string[]): Promise<Map<string, Entry>> {
    this.root.resetReadTxn();
    const found = keys.flatMap((key) => this.topics[topic].current(key) ?? []);
    return new Map(found.map((entry) => [entry.key!, entry]));
  }

  async count(topic: TopicName): Promise<number> {
    this.root.resetReadTxn();
    return this.topics[topic].keyCount;
  }

  async committed(role: Consumer): Promise<Position> {
    this.root.resetReadTxn();
    return this.holder(role).position;
  }

  work<Output>(role: Consumer, pipeline: (claim: Claim) => Observable<Output>): Observable<Output> {
    return defer(() => this.claim(role)).pipe(mergeMap(this.progress.watching(pipeline)));
  }

  isStalled(): boolean {
    return this.progress.isStalled();
  }

  async close(): Promise<void> {
    // Writes that were already asked for have their turn first.
    await setImmediate();
    this.closed = true;
    await this.root.close();
  }

  private async claim(role: Consumer): Promise<Claim> {
    const { epoch, position: committed } = await this.transact(() => {
      const previous = this.holder(role);
      const claimed = { ...previous, epoch: previous.epoch + 1 };
      this.holders.putSync(role, claimed);
      return claimed;
    });
    return {
      committed,
      read: (from, signal) => this.read(roleInputs[role], from, signal),
      ends: () => this.ends(roleInputs[role]),
      commit: (messages, position) =>
        this.transact(() => {
          if (this.holder(role).epoch !== epoch) throw new Fenced(`another process has taken over ${role}`);
          this.write(messages);
          this.holders.putSync(role, { epoch, position });
          for (const name of roleInputs[role])
            this.topics[name].expireTombstones(Date.now() - TOMBSTONE_MS, this.readByAll(name));
        }),
    };
  }

  private holder(role: Consumer): Holder {
    return this.holders.get(role) ?? { epoch: 0, position: {} };
  }

  private readByAll(topic: TopicName): number {
    const offsets = this.holders.getRange().map(({ value }) => value.position[partitionName(topic, 0)] ?? Infinity);
    return Math.min(...offsets);
  }

  /** Reads the topics in the order given, from one consistent view. Undefined when nothing is new. */
  private fetch(topics: readonly TopicName[], from: Position): Fetch | undefined {
    this.root.resetReadTxn();
    const position = { ...from };
    const entries: Entry[] = [];
    let bytes = 0;
    let moved = false;
    for (const name of topics) {
      const topic = this.topics[name];
      const partition = partitionName(name, 0);
      const { end } = topic;
      if ((position[partition] ?? 0) >= end) continue;
      moved = true;
      for (const entry of topic.from(position[partition] ?? 0)) {
        if (bytes >= FETCH_BYTES || entries.length >= FETCH_ENTRIES) return { entries, position, more: true };
        entries.push(entry);
        bytes += entry.value?.length ?? 0;
        position[partition] = entry.offset + 1;
      }
      position[partition] = end;
    }
    return moved ? { entries, position } : undefined;
  }

  /** Offsets are allocated here, inside the transaction, or two processes would take the same ones. */
  private write(messages: readonly Message[]): void {
    const now = Date.now();
    for (const name of new Set(messages.map(({ topic }) => topic))) {
      const own = messages.filter(({ topic }) => topic === name);
      this.topics[name].write(own, now);
    }
  }

  private async transact<Result>(change: () => Result): Promise<Result> {
    await setImmediate();
    if (this.closed) throw new Error(`the log in ${this.folder} is closed`);
    // A killed reader keeps old pages from being reused, and the file would grow without end.
    this.root.readerCheck();
    try {
      // When one of LMDB's asynchronous commits fails, it rejects promises that no caller can reach, and may deadlock.
      const result = this.root.transactionSync(change);
      this.written.next();
      return result;
    } catch (error) {
      // A write that a full disk cuts short is reported as a failure of the device.
      if ((error as { code?: unknown }).code !== constants.errno.EIO) throw error;
      throw new InputError(`the disk of ${this.folder} is full or has failed. All that was acknowledged is safe.`);
    }
  }
}
