/** Floats in a workspace, row by row. The address and the stride are in bytes. */
export interface Matrix {
  address: number;
  stride: number;
  rows: number;
  columns: number;
}

/** The right-hand side of a product, in the form that the kernel reads. */
export interface Packed {
  address: number;
  columns: number;
}

export type KernelFunctions<Name extends string> = Record<Name, (...numbers: number[]) => void>;

type Kernel = KernelFunctions<
  | "pack"
  | "multiply"
  | "advanceCells"
  | "scoreArcs"
  | "pairFeatures"
  | "bestTree"
  | "gatherRows"
  | "addRows"
  | "bestColumns"
> & {
  memory: WebAssembly.Memory;
  firstFreeAddress(): number;
};

export const roundUp = (value: number, multiple: number): number => Math.ceil(value / multiple) * multiple;

export const rowsOf = ({ address, stride, columns }: Matrix, first: number, rows: number): Matrix => ({
  address: address + first * stride,
  stride,
  rows,
  columns,
});

export const columnsOf = ({ address, stride, rows }: Matrix, first: number, columns: number): Matrix => ({
  address: address + first * 4,
  stride,
  rows,
  columns,
});

/** Where a row starts in `Workspace.floats`. */
export const rowStart = (matrix: Matrix, row: number): number => (matrix.address + row * matrix.stride) >>> 2;

/** The kernel and its memory, handed out as a stack. The memory never grows, so views of it stay valid. */
export class Workspace<Extra = unknown> {
  readonly kernel: Kernel & Extra;
  readonly floats: Float32Array;
  readonly integers: Int32Array;
  #top: number;

  constructor(module: WebAssembly.Module, megabytes: number) {
    this.kernel = new WebAssembly.Instance(module).exports as Kernel & Extra;
    this.kernel.memory.grow(megabytes * 16);
    this.floats = new Float32Array(this.kernel.memory.buffer);
    this.integers = new Int32Array(this.kernel.memory.buffer);
    this.#top = roundUp(this.kernel.firstFreeAddress(), 64);
  }

  /** A matrix that holds whatever was there before. */
  matrix(rows: number, columns: number): Matrix {
    const address = this.#top;
    this.#top += roundUp(rows * columns * 4, 64);
    if (this.#top >= this.floats.byteLength) throw new RangeError("the parser's workspace is full");
    return { address, stride: columns * 4, rows, columns };
  }

  zeros(rows: number, columns: number): Matrix {
    const matrix = this.matrix(rows, columns);
    this.values(matrix).fill(0);
    return matrix;
  }

  /** Runs `work`, then frees every matrix that it made. */
  scoped<Result>(work: () => Result): Result {
    const top = this.#top;
    try {
      return work();
    } finally {
      this.#top = top;
    }
  }

  /** A view of a matrix whose rows are adjacent. */
  values(matrix: Matrix): Float32Array {
    return this.floats.subarray(rowStart(matrix, 0), rowStart(matrix, matrix.rows));
  }

  copyRow(source: Matrix, from: number, target: Matrix, to: number): void {
    const start = rowStart(source, from);
    this.floats.copyWithin(rowStart(target, to), start, start + source.columns);
  }

  /** The address of a copy of some integers. */
  addressOfList(integers: ArrayLike<number>): number {
    const list = this.matrix(integers.length, 1);
    this.integers.set(integers, rowStart(list, 0));
    return list.address;
  }

  /** The columns are a multiple of 16. */
  gather(source: Matrix, rows: ArrayLike<number>): Matrix {
    const target = this.matrix(rows.length, source.columns);
    this.kernel.gatherRows(
      source.address,
      source.stride,
      target.stride,
      this.addressOfList(rows),
      rows.length,
      target.address,
    );
    return target;
  }

  /** Adds to each row of the target its equal share of these rows of the source. */
  addRows(source: Matrix, rows: ArrayLike<number>, { address, stride, rows: count }: Matrix): void {
    this.kernel.addRows(
      source.address,
      source.stride,
      this.addressOfList(rows),
      rows.length / count,
      address,
      stride,
      count,
    );
  }

  /** For each row, the first column that holds its largest value. */
  bestColumns({ address, stride, rows, columns }: Matrix): Int32Array {
    const best = this.matrix(rows, 1);
    this.kernel.bestColumns(address, stride, rows, columns, best.address);
    return this.integers.subarray(rowStart(best, 0), rowStart(best, rows));
  }

  pack(matrix: Matrix): Packed {
    const { address } = this.matrix(1 + roundUp(matrix.rows, 8) / 2, matrix.columns);
    this.kernel.pack(matrix.address, matrix.stride, matrix.rows, matrix.columns, address);
    return { address, columns: matrix.columns };
  }

  /** output = initial + left · right, where an `initial` of one row is added to every row. */
  multiply(left: Matrix, right: Packed, initial: Matrix, output = this.matrix(left.rows, right.columns)): Matrix {
    this.kernel.multiply(
      left.address,
      left.stride,
      left.rows,
      left.columns,
      right.address,
      right.columns,
      initial.address,
      initial.rows === 1 ? 0 : initial.stride,
      output.address,
      output.stride,
    );
    return output;
  }
}
