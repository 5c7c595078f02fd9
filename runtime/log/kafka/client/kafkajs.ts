// What kafkajs needs before its first use.
import { createRequire } from "node:module";
import { decompress as decompressZstd } from "fzstd";
import kafkajs from "kafkajs";
import lz4 from "lz4js";
import { asBuffer } from "../../../../schemas/codec.js";

const require = createRequire(import.meta.url);
const { CompressionCodecs, CompressionTypes } = kafkajs;

// Only gzip is built in, and an outside producer may use any codec.
const decoder = (decompress: (bytes: Uint8Array) => Uint8Array) => () => ({
  decompress: (bytes: Buffer) => asBuffer(decompress(bytes)),
});
CompressionCodecs[CompressionTypes.Snappy] = require("kafkajs-snappy");
CompressionCodecs[CompressionTypes.LZ4] = decoder(lz4.decompress);
CompressionCodecs[CompressionTypes.ZSTD] = decoder(decompressZstd);

// With nothing queued, version 2.2.4 re-arms this timer for ever with a negative delay. Version 2.2.3 does not, but
// stops for good when a broker throttles it briefly.
const requestQueue = require("kafkajs/src/network/requestQueue").prototype;
const scheduleCheck: () => void = requestQueue.scheduleCheckPendingRequests;
requestQueue.scheduleCheckPendingRequests = function (this: { pending: unknown[] }) {
  if (this.pending.length > 0) scheduleCheck.call(this);
};

// It reconnects with the torn end of the last socket's answer still in its buffer, and then misreads all that follows.
const SIZE_BYTES = 4;
const connection = require("kafkajs/src/network/connection").prototype;
const connect: () => Promise<unknown> = connection.connect;
connection.connect = function (this: { isConnected(): boolean }) {
  if (!this.isConnected()) Object.assign(this, { chunks: [], bytesBuffered: 0, bytesNeeded: SIZE_BYTES });
  return connect.call(this);
};
