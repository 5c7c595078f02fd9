import type { KernelFunctions, Matrix, Workspace } from "./workspace.js";

export type TableKernel = KernelFunctions<"storeHalves" | "loadHalves">;

/** The first layer's gates depend on the spelling alone, so they are computed once for each and kept here. */
export class GateTable {
  readonly #address: number;

  constructor(
    private readonly space: Workspace<TableKernel>,
    rows: number,
    private readonly columns: number,
  ) {
    this.#address = space.matrix(rows, columns / 2).address;
  }

  store(rows: ArrayLike<number>, gates: Matrix): void {
    this.space.kernel.storeHalves(
      this.#address,
      this.columns,
      this.space.addressOfList(rows),
      rows.length,
      gates.address,
    );
  }

  load(rows: ArrayLike<number>): Matrix {
    const gates = this.space.matrix(rows.length, this.columns);
    this.space.kernel.loadHalves(
      this.#address,
      this.columns,
      this.space.addressOfList(rows),
      rows.length,
      gates.address,
    );
    return gates;
  }
}
