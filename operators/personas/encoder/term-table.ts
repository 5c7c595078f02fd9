import type { StoredTable } from "./weights.js";

/** The largest magnitude in a stored row. A finer one would cost bytes and change no answer. */
const LEVELS = 31;

export function storeTable(terms: string[], rows: number[][]): StoredTable {
  const scales = rows.map((row) => Math.max(...row.map(Math.abs)) / LEVELS);
  const cells = Int8Array.from(rows.flatMap((row, index) => row.map((cell) => Math.round(cell / scales[index]!))));
  return { terms, scales, cells: Buffer.from(cells.buffer) };
}

/** A vector for each of some terms. */
export class TermTable {
  readonly rows: ReadonlyMap<string, number>;
  readonly width: number;
  private readonly cells: Int8Array;
  private readonly scales: number[];

  constructor({ terms, scales, cells }: StoredTable) {
    this.rows = new Map(terms.map((term, row) => [term, row]));
    this.width = cells.length / scales.length;
    this.cells = new Int8Array(cells);
    this.scales = scales;
  }

  /** Adds as much of the row as `sum` is long. */
  addRow(sum: Float32Array, row: number, times: number): void {
    const { cells } = this;
    const [start, scale] = [row * this.width, times * this.scales[row]!];
    for (let column = 0; column < sum.length; column++) sum[column]! += scale * cells[start + column]!;
  }
}
