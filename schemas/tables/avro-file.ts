import avro from "avsc";

const MAGIC = Buffer.from("Obj\x01");
/** Readers only compare it with the one in the header. */
const SYNC_MARKER = Buffer.alloc(16);
const long = avro.Type.forSchema("long");
const metadata = avro.Type.forSchema({ type: "map", values: "bytes" });

/** An object container file of records that are already encoded, each in pieces, which `avsc` would encode again. */
export function avroFile(schema: string, records: readonly Uint8Array[][]): Buffer {
  const pieces = records.flat();
  const size = pieces.reduce((sum, { length }) => sum + length, 0);
  const header = [MAGIC, metadata.toBuffer({ "avro.schema": Buffer.from(schema) }), SYNC_MARKER];
  return Buffer.concat([...header, long.toBuffer(records.length), long.toBuffer(size), ...pieces, SYNC_MARKER]);
}
