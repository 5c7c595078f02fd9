import { createRequire } from "node:module";
import { decompress as decompressZstd } from "fzstd";
import kafkajs, { type Cluster, type KafkaConfig } from "kafkajs";
import lz4 from "lz4js";
import { asBuffer } from "../../../schemas/codec.js";

const require = createRequire(import.meta.url);
const { CompressionCodecs, CompressionTypes, Kafka, logLevel, PartitionAssigners } = kafkajs;

// Only gzip is built in, and an outside producer may use any codec.
const decoder = (decompress: (bytes: Uint8Array) => Uint8Array) => () => ({
  decompress: (bytes: Buffer) => asBuffer(decompress(bytes)),
});
CompressionCodecs[CompressionTypes.Snappy] = require("kafkajs-snappy");
CompressionCodecs[CompressionTypes.LZ4] = decoder(lz4.decompress);
CompressionCodecs[CompressionTypes.ZSTD] = decoder(decompressZstd);

// With nothing queued, version 2.2.4 re-arms this timer for ever with a negative delay.
const requestQueue = require("kafkajs/src/network/requestQueue").prototype;
const scheduleCheck: () => void = requestQueue.scheduleCheckPendingRequests;
requestQueue.scheduleCheckPendingRequests = function (this: { pending: unknown[] }) {
  if (this.pending.length > 0) scheduleCheck.call(this);
};

/**
 * The layer of kafkajs that speaks the protocol, without its timeouts and retries.
 *
 * Its consumer and producer are not used. The consumer cannot read outside a group or on demand, and sends no
 * heartbeat while it waits. The producer, when it retries, skips a broker that has already answered, which loses
 * the messages of a partition that has just moved to that broker.
 */
export function createCluster(config: KafkaConfig): Cluster {
  let created!: Cluster;
  const kafka = new Kafka({
    ...config,
    logLevel: logLevel.NOTHING,
    retry: { retries: 0 },
    enforceRequestTimeout: false,
  });
  // An assigner is the one place where the public API hands out a cluster.
  kafka.consumer({
    groupId: "unused",
    allowAutoTopicCreation: false,
    partitionAssigners: [
      (given) => {
        created = given.cluster;
        return PartitionAssigners.roundRobin(given);
      },
    ],
  });
  return created;
}
