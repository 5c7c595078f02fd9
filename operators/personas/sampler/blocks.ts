import type { KernelInstance } from "./kernel-instance.js";

/** A document in the kernel's memory. */
export type Block = number;

export const NO_PERSONA = -1;

/** One appearance, in the order of `kernel/document.ts`. */
export interface Packed<List = ArrayLike<number>> {
  lean?: List;
  persona: number;
  features: List;
  tuples: List;
  sentences: List;
}

type Visitor = (value: number, persona: number) => void;

/** What is known of an appearance apart from its tuples: for up to four personas, the bits in their favour. */
export type Lean = Array<[persona: number, bits: number]>;

export const LEAN_PERSONAS = 4;
/** More would overflow the kernel's f32. */
export const MAX_LEAN_BITS = 80;

// An appearance begins with two integers of lean.
export const PERSONA = 2;
const FEATURE_COUNT = 3;
const TUPLE_COUNT = 4;
const HEADER = 5;

export const packTuple = (word: number, role: number, inScript: boolean): number =>
  (word << 11) | (Number(inScript) << 10) | (role << 8);
export const wordOf = (tuple: number): number => tuple >>> 11;
export const roleOf = (tuple: number): number => (tuple >>> 8) & 3;
export const isDialogue = (tuple: number): boolean => (tuple & 0xff) === 0xff;
export const isInScript = (tuple: number): boolean => (tuple & 0x400) !== 0;

/** Sizes step by a quarter at most, so that a freed block soon fits another document and little is wasted. */
function roundedSize(bytes: number): number {
  const step = Math.max(16, 2 ** (29 - Math.clz32(bytes)));
  return step * Math.ceil(bytes / step);
}

/** Keeps documents in the kernel's memory, and reuses the room of those that are freed. */
export class Blocks {
  private readonly freeBySize = new Map<number, Block[]>();

  constructor(private readonly kernel: KernelInstance) {}

  write(appearances: Packed[]): Block {
    const length = appearances.reduce(
      (sum, { features, tuples }) => sum + HEADER + features.length + 2 * tuples.length,
      1,
    );
    const size = roundedSize(4 * length);
    const block = this.freeBySize.get(size)?.pop() ?? this.kernel.call.allocate(size);
    const { ints } = this.kernel;
    let place = block >>> 2;
    ints[place++] = 4 * length;
    for (const { lean = [0, 0], persona, features, tuples, sentences } of appearances) {
      for (const list of [lean, [persona, features.length, tuples.length], features, tuples, sentences]) {
        for (let index = 0; index < list.length; index++) ints[place++] = list[index]!;
      }
    }
    return block;
  }

  free(block: Block): void {
    const size = roundedSize(this.kernel.ints[block >>> 2]!);
    if (!this.freeBySize.get(size)?.push(block)) this.freeBySize.set(size, [block]);
  }

  /** Views, which last until the kernel next allocates. */
  read(block: Block): Array<Packed<Int32Array> & { address: number }> {
    const { ints } = this.kernel;
    return this.places(block).map((place) => {
      const tuples = place + HEADER + ints[place + FEATURE_COUNT]!;
      const tupleCount = ints[place + TUPLE_COUNT]!;
      return {
        address: 4 * place,
        lean: ints.subarray(place, place + PERSONA),
        persona: ints[place + PERSONA]!,
        features: ints.subarray(place + HEADER, tuples),
        tuples: ints.subarray(tuples, tuples + tupleCount),
        sentences: ints.subarray(tuples + tupleCount, tuples + 2 * tupleCount),
      };
    });
  }

  /** Far quicker than `read` over a whole archive. */
  visit(block: Block, onFeature: Visitor, onTuple: Visitor): void {
    const { ints } = this.kernel;
    for (const place of this.places(block)) {
      let next = place + HEADER;
      for (const end = next + ints[place + FEATURE_COUNT]!; next < end; next++)
        onFeature(ints[next]!, ints[place + PERSONA]!);
      for (const end = next + ints[place + TUPLE_COUNT]!; next < end; next++)
        onTuple(ints[next]!, ints[place + PERSONA]!);
    }
  }

  personas(block: Block): number[] {
    const { ints } = this.kernel;
    return this.places(block).map((place) => ints[place + PERSONA]!);
  }

  /** For a document that is about to be drawn again. */
  clearPersonas(block: Block): void {
    for (const place of this.places(block)) this.kernel.ints[place + PERSONA] = NO_PERSONA;
  }

  setLeans(block: Block, leans: readonly Lean[]): void {
    this.places(block).forEach((place, index) => {
      new Uint8Array(this.kernel.ints.buffer, 4 * place, 2 * LEAN_PERSONAS).fill(0).set(leans[index]!.flat());
    });
  }

  private places(block: Block): number[] {
    const { ints } = this.kernel;
    const start = block >>> 2;
    const places = [];
    for (let place = start + 1; place < start + ints[start]! / 4;) {
      places.push(place);
      place += HEADER + ints[place + FEATURE_COUNT]! + 2 * ints[place + TUPLE_COUNT]!;
    }
    return places;
  }
}
