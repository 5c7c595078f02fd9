/** Gives each name a row of a table for as long as something uses it. */
export class Vocabulary {
  /** By row. A free row's is empty. */
  readonly names: string[];
  readonly uses: number[];
  private readonly rows = new Map<string, number>();
  private readonly freeRows: number[] = [];
  /** The rows before this one are kept when nothing uses them. */
  private held: number;

  /** The first `pinned` of the names keep their rows for good, and the others until `prune`. */
  constructor(
    names: readonly string[],
    private readonly pinned: number,
    private readonly onFreed: (row: number) => void,
  ) {
    this.names = [...names];
    this.held = names.length;
    this.uses = names.map(() => 0);
    names.forEach((name, row) => (name === "" ? this.freeRows.push(row) : this.rows.set(name, row)));
  }

  get size(): number {
    return this.rows.size;
  }

  has(name: string): boolean {
    return this.rows.has(name);
  }

  acquire(name: string): number {
    let row = this.rows.get(name);
    if (row === undefined) {
      row = this.freeRows.pop() ?? this.names.length;
      this.rows.set(name, row);
      this.names[row] = name;
      this.uses[row] = 0;
    }
    this.uses[row]!++;
    return row;
  }

  release(row: number): void {
    if (--this.uses[row]! === 0) this.free(row);
  }

  /** Frees the names that it began with and that have not been used. */
  prune(): void {
    this.held = this.pinned;
    this.names.forEach((name, row) => name !== "" && this.uses[row] === 0 && this.free(row));
  }

  private free(row: number): void {
    if (row < this.held) return;
    this.rows.delete(this.names[row]!);
    this.names[row] = "";
    this.freeRows.push(row);
    this.onFreed(row);
  }
}
