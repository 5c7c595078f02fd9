/** A matrix of `rows` rows, in which row `targets[i]` includes `weights[i]` times the table's row `ids[i]`. */
export class Lookup {
  readonly targets: number[] = [];
  readonly ids: number[] = [];
  readonly weights: number[] = [];

  constructor(readonly rows: number) {}

  add(target: number, id: number, weight = 1): void {
    this.targets.push(target);
    this.ids.push(id);
    this.weights.push(weight);
  }
}

export interface SavedRows {
  ids: Uint32Array;
  values: Float32Array;
}

/** The array itself if it is long enough, or else a copy with room to spare. */
export function withRoom(values: Float32Array, length: number): Float32Array {
  if (length <= values.length) return values;
  const longer = new Float32Array(Math.ceil(length * 1.5));
  longer.set(values);
  return longer;
}

/**
 * An embedding table that is kept outside the tensor backend. A step touches few of its rows, whereas TensorFlow.js
 * would make and apply a gradient for all of them. A row takes up room only once it has been used.
 */
export class RowTable {
  values: Float32Array;
  private readonly slots = new Map<number, number>();

  constructor(
    readonly width: number,
    /** A row's first values. Those that it leaves out are zero. */
    private readonly initial: (id: number) => ArrayLike<number>,
    saved?: SavedRows,
  ) {
    this.values = saved?.values ?? new Float32Array();
    saved?.ids.forEach((id, slot) => this.slots.set(id, slot));
  }

  /** Where a row begins in `values`, which this may replace with a longer array. */
  startOf(id: number): number {
    let slot = this.slots.get(id);
    if (slot === undefined) {
      this.slots.set(id, (slot = this.slots.size));
      this.values = withRoom(this.values, (slot + 1) * this.width);
      this.values.set(this.initial(id), slot * this.width);
    }
    return slot * this.width;
  }

  read({ rows, targets, ids, weights }: Lookup): Float32Array {
    const starts = ids.map((id) => this.startOf(id));
    const { width, values } = this;
    const matrix = new Float32Array(rows * width);
    starts.forEach((start, term) => addRow(matrix, targets[term]! * width, values, start, width, weights[term]!));
    return matrix;
  }

  save(): SavedRows {
    return { ids: Uint32Array.from(this.slots.keys()), values: this.values.subarray(0, this.slots.size * this.width) };
  }
}

export function addRow(
  into: Float32Array,
  at: number,
  from: Float32Array,
  start: number,
  width: number,
  weight: number,
) {
  for (let column = 0; column < width; column++) into[at + column]! += weight * from[start + column]!;
}
