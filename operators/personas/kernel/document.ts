// How a document lies in memory. `../sampler/blocks.ts` writes it.

/** The topic of a tuple that is mere dialogue, and says nothing of its speaker. */
export const DIALOGUE = 255;

// A tuple is one integer: its word, whether it is from a script, its role, and its topic in the lowest byte.
export function wordOf(tuple: u32): usize {
  return tuple >> 11;
}

export function inScript(tuple: u32): bool {
  return (tuple & 0x400) !== 0;
}

export function roleOf(tuple: u32): i32 {
  return (tuple >> 8) & 3;
}

export function topicOf(tuple: u32): i32 {
  return tuple & 0xff;
}

/** Followed by its features, its tuples and their sentence numbers. */
@unmanaged
export class Appearance {
  /** What is known of it apart from its tuples: up to four pairs of bytes, a persona and the bits in its favour. */
  lean: u64;
  /** Negative until one is drawn. */
  persona: i32;
  featureCount: i32;
  tupleCount: i32;

  @inline get features(): usize {
    return changetype<usize>(this) + offsetof<Appearance>();
  }

  @inline get tuples(): usize {
    return this.features + ((<usize>this.featureCount) << 2);
  }

  @inline get tuplesEnd(): usize {
    return this.tuples + ((<usize>this.tupleCount) << 2);
  }

  @inline get next(): Appearance {
    return changetype<Appearance>(this.tuplesEnd + ((<usize>this.tupleCount) << 2));
  }
}

/** Followed by its appearances. */
@unmanaged
export class Document {
  bytes: usize;

  @inline get first(): Appearance {
    return changetype<Appearance>(changetype<usize>(this) + offsetof<Document>());
  }

  @inline get end(): Appearance {
    return changetype<Appearance>(changetype<usize>(this) + this.bytes);
  }
}
