import { main as compile } from "assemblyscript/asc";
import { KERNEL_OPTIONS } from "../../.build/kernels.js";
import { roundUp, Workspace, type KernelFunctions, type Matrix } from "../../operators/parser/workspace.js";
import { compileKernel, packageFile } from "../../runtime/package-files.js";

type TrainingKernel = KernelFunctions<
  "arcGradients" | "cellGradients" | "adamStep" | "dropOut" | "transpose" | "gelu" | "addAndNormalise"
>;

/** A workspace whose kernel can also run the network backwards. */
export class TrainingSpace extends Workspace<TrainingKernel> {
  static async open(megabytes: number): Promise<TrainingSpace> {
    let binary = new Uint8Array();
    const { error } = await compile(
      [packageFile("models/parser/kernel/index.ts"), "-o", "kernel.wasm", ...KERNEL_OPTIONS],
      {
        stderr: process.stderr,
        writeFile: (_, contents) => void (binary = new Uint8Array(contents as Uint8Array)),
      },
    );
    if (error) throw error;
    return new TrainingSpace(compileKernel(binary), megabytes);
  }

  /** The transpose, with zero columns up to a multiple of 8, and optionally rows of ones below it. */
  transposed(source: Matrix, rowsOfOnes = 0): Matrix {
    const target = this.zeros(source.columns + rowsOfOnes, roundUp(source.rows, 8));
    this.kernel.transpose(source.address, source.stride, source.rows, source.columns, target.address, target.stride);
    this.values(target).fill(1, source.columns * target.columns);
    return target;
  }

  /** left · right */
  product(left: Matrix, right: Matrix): Matrix {
    return this.multiply(left, this.pack(right), this.zeros(1, right.columns));
  }

  /** sum += leftᵀ · right. A further row of `sum` gets the column sums of `right`, as a bias's gradient does. */
  addOuterProducts(sum: Matrix, left: Matrix, right: Matrix): void {
    this.scoped(() => this.multiply(this.transposed(left, sum.rows - left.columns), this.pack(right), sum, sum));
  }
}
