import { closeSync, fstatSync, fsyncSync, openSync, readSync, writeFileSync } from "node:fs";
import { z } from "zod";
import { InputError, messageOf } from "../../schemas/errors.js";

const LENGTH_BYTES = 8;
const MAX_HEADER_BYTES = 100 << 20;

const entryShape = z.object({ dtype: z.string(), shape: z.array(z.int()), data_offsets: z.tuple([z.int(), z.int()]) });

function halfToFloat(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  const size = exponent === 0 ? fraction * 2 ** -14 : (1 + fraction) * 2 ** (exponent - 15);
  return bits & 0x8000 ? -size : size;
}

const FLOAT_READERS: Record<string, (bytes: ArrayBuffer) => Float32Array> = {
  F32: (bytes) => new Float32Array(bytes),
  F16: (bytes) => new Float32Array(new Uint16Array(bytes)).map(halfToFloat),
  BF16: (bytes) => new Float32Array(new Uint32Array(new Uint16Array(bytes)).map((bits) => bits << 16).buffer),
};

/** A safetensors file, from which only the tensors asked for are read. */
export class Safetensors {
  readonly entries: Map<string, z.output<typeof entryShape>>;
  private readonly dataStart: number;

  constructor(readonly file: string) {
    try {
      const headerBytes = Number(new DataView(this.bytes(0, LENGTH_BYTES)).getBigUint64(0, true));
      if (headerBytes > MAX_HEADER_BYTES) throw new Error("it does not begin with a header");
      const { __metadata__, ...entries } = JSON.parse(Buffer.from(this.bytes(LENGTH_BYTES, headerBytes)).toString());
      this.entries = new Map(Object.entries(z.record(z.string(), entryShape).parse(entries)));
      this.dataStart = LENGTH_BYTES + headerBytes;
      this.bytes(this.dataStart + Math.max(0, ...Array.from(this.entries.values(), (each) => each.data_offsets[1])), 0);
    } catch (error) {
      throw new InputError(`${file} cannot be read as safetensors: ${messageOf(error)}`);
    }
  }

  floats(name: string): Float32Array {
    const { dtype } = this.entries.get(name)!;
    const read = FLOAT_READERS[dtype];
    if (!read) throw new InputError(`${this.file} holds ${name} as ${dtype}, and only F32, F16 and BF16 can be read`);
    return read(this.bytesOf(name));
  }

  bytesOf(name: string): ArrayBuffer {
    const [start, end] = this.entries.get(name)!.data_offsets;
    return this.bytes(this.dataStart + start, end - start);
  }

  private bytes(start: number, length: number): ArrayBuffer {
    const descriptor = openSync(this.file, "r");
    try {
      if (start + length > fstatSync(descriptor).size) throw new Error("it is cut short");
      const bytes = new Uint8Array(length);
      readSync(descriptor, bytes, 0, length, start);
      return bytes.buffer;
    } finally {
      closeSync(descriptor);
    }
  }
}

const DTYPES = { Float32Array: "F32", Uint32Array: "U32", Uint8Array: "U8" };

/** Writes each array as a tensor of one axis, and returns once the file is durable. */
export function writeSafetensors(
  file: string,
  tensors: Array<[string, Float32Array | Uint32Array | Uint8Array]>,
): void {
  let end = 0;
  const entries = tensors.map(([name, values]) => {
    const entry = { dtype: DTYPES[values[Symbol.toStringTag]], shape: [values.length] };
    return [name, { ...entry, data_offsets: [end, (end += values.byteLength)] }];
  });
  const header = Buffer.from(JSON.stringify(Object.fromEntries(entries)));
  const length = Buffer.alloc(LENGTH_BYTES);
  length.writeBigUInt64LE(BigInt(header.length));
  const descriptor = openSync(file, "w");
  try {
    for (const part of [length, header, ...tensors.map(([, values]) => values)]) writeFileSync(descriptor, part);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
