import avro from "avsc";
import { InputError } from "./errors.js";
import released from "./released.json" with { type: "json" };

const MARKER = Buffer.from([0xc3, 0x01]);
export const HEADER_BYTES = 10;
const EMPTY_FINGERPRINT = 0xc15d213aa4d7a795n;

export interface Codec<Value> {
  readonly type: avro.Type;
  encode(value: Value): Buffer;
  decode(bytes: Uint8Array): Value;
  /** Whether a record was written with this very schema. */
  isCurrent(bytes: Uint8Array): boolean;
}

/** CRC-64-AVRO of the schema's canonical form, which `avsc` does not offer. */
function fingerprint(type: avro.Type): Buffer {
  let hash = EMPTY_FINGERPRINT;
  for (const byte of Buffer.from(JSON.stringify(type.schema()))) {
    hash ^= BigInt(byte);
    for (let bit = 0; bit < 8; bit++) hash = (hash >> 1n) ^ (hash & 1n ? EMPTY_FINGERPRINT : 0n);
  }
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(hash);
  return bytes;
}

/** Bytes that crossed a thread boundary arrive as a plain array. */
export const asBuffer = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

export const isSingleObject = (bytes: Uint8Array): boolean => bytes[0] === MARKER[0] && bytes[1] === MARKER[1];

const typeOf = (schema: object) => avro.Type.forSchema(schema as avro.Schema, { omitRecordMethods: true });

const headerOf = (type: avro.Type) => Buffer.concat([MARKER, fingerprint(type)]);

/**
 * Avro's single-object encoding: a marker, the schema's fingerprint, then the value. A record that was written with
 * an earlier release's schema is read as this one.
 */
export function singleObjectCodec<Value>(schema: object, earlierSchemas: readonly object[] = released): Codec<Value> {
  const type = typeOf(schema);
  const header = headerOf(type);
  let resolvers: Map<string, avro.Resolver> | undefined;

  function resolverFor(otherHeader: Buffer): avro.Resolver {
    resolvers ??= new Map(
      earlierSchemas
        .map(typeOf)
        .filter(({ name }) => name === type.name)
        .map((earlier) => [headerOf(earlier).toString("hex"), type.createResolver(earlier)]),
    );
    const resolver = resolvers.get(otherHeader.toString("hex"));
    if (resolver) return resolver;
    throw new InputError(`the record was not written with a ${type.name} schema that this release knows`);
  }

  return {
    type,
    encode: (value) => Buffer.concat([header, type.toBuffer(value)]),
    isCurrent: (bytes) => header.every((byte, index) => byte === bytes[index]),
    decode(bytes) {
      const buffer = asBuffer(bytes);
      const given = buffer.subarray(0, HEADER_BYTES);
      return type.fromBuffer(
        buffer.subarray(HEADER_BYTES),
        header.equals(given) ? undefined : resolverFor(given),
      ) as Value;
    },
  };
}
