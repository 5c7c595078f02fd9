import { mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import type { RootDatabase } from "lmdb";
import { DamagedState, type StateStore, type Table } from "../../operators/stream/state-store.js";
import { total } from "../../operators/lists.js";
import type { Position } from "../../pipelines/log.js";
import { openWholeLmdb } from "../log/embedded-file.js";
import { RecentValues } from "./recent-values.js";
import { orDamaged, StoredTable } from "./stored-table.js";

const CHECKPOINT = "checkpoint";

export interface Checkpoint {
  /** In the role's inputs, and in those of its outputs that the store mirrors. */
  position: Position;
  /** Of the log, the release and the settings that the state came from. */
  signature: string;
  time: number;
}

/** A role's state in LMDB. It goes to disk only by `save`, in one transaction with the position that it reflects. */
export class LocalStore implements StateStore {
  private readonly root: RootDatabase;
  private readonly recent = new RecentValues();
  private readonly tables = new Map<string, StoredTable<unknown>>();
  private readonly singletons = new Map<string, object>();
  private readonly small: Table<object>;

  constructor(folder: string) {
    mkdirSync(dirname(folder), { recursive: true });
    this.root = openWholeLmdb(folder, (sign) => new DamagedState(sign));
    this.small = this.table("singletons");
  }

  static discard(folder: string): void {
    rmSync(folder, { recursive: true, force: true });
  }

  get checkpoint(): Checkpoint | undefined {
    return this.small.get(CHECKPOINT) as Checkpoint | undefined;
  }

  get unsavedCount(): number {
    return total([...this.tables.values()], (table) => table.unsavedCount);
  }

  table<Value>(name: string): Table<Value> {
    if (!this.tables.has(name)) {
      const disk = orDamaged(() =>
        this.root.openDB<Buffer, Buffer>({ name, encoding: "binary", keyEncoding: "binary" }),
      );
      this.tables.set(name, new StoredTable(name, disk, this.recent));
    }
    return this.tables.get(name) as Table<Value>;
  }

  singleton<Value extends object>(name: string, initial: () => Value): Value {
    if (!this.singletons.has(name)) this.singletons.set(name, this.small.get(name) ?? initial());
    return this.singletons.get(name) as Value;
  }

  save(checkpoint: Checkpoint): void {
    for (const [name, value] of [...this.singletons, [CHECKPOINT, checkpoint] as const]) this.small.set(name, value);
    this.root.transactionSync(() => this.tables.forEach((table) => table.flush()));
    this.root.resetReadTxn();
  }

  close(): Promise<void> {
    return this.root.close();
  }
}
