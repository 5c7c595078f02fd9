import { z } from "zod";
import { integer, list, toggle } from "./values.js";

const broker = z.string().regex(/^[\w.-]+:\d{1,5}$/, "expected HOST:PORT, such as localhost:9092");
const text = () => z.string().min(1).optional();

const registryUrl = z
  .url({ protocol: /^https?$/ })
  .refine((url) => !url.includes("@"), "give its login in the schema registry's username and password settings");

export const kafkaSettings = {
  kafka: list(broker).optional().describe("Kafka brokers, as HOST:PORT,HOST:PORT, in place of the embedded log"),
  topicPrefix: z
    .string()
    .regex(/^[\w.-]{0,200}$/, "expected only letters, digits, dots, hyphens and underscores")
    .default("dramatis.")
    .describe("what the names of Kafka topics, groups and transactions begin with"),
  kafkaPartitions: integer(1, 1000).default(6).describe("partitions of new scripts and summaries topics"),
  kafkaReplicas: integer(1, 9).optional().describe("replicas of new topics (default: 3, or one on each broker)"),
  kafkaTls: toggle().default(false).describe("connect to Kafka with TLS"),
  kafkaCa: text().describe("a PEM file of the authorities to trust; implies TLS"),
  kafkaCertificate: text().describe("a PEM file of the client's certificate; implies TLS"),
  kafkaKey: text().describe("a PEM file of that certificate's key"),
  kafkaSasl: z
    .enum(["plain", "scram-sha-256", "scram-sha-512"])
    .optional()
    .describe("plain, scram-sha-256 or scram-sha-512"),
  kafkaUsername: text().describe("the SASL user, whose password is DRAMATIS_KAFKA_PASSWORD"),
  kafkaPassword: text().meta({ secret: true }).describe("the SASL password"),
  kafkaSessionSeconds: integer(1, 1800).default(30).describe("how long a silent process keeps its claims"),
  kafkaRequestSeconds: integer(1, 600).default(30).describe("how long a broker may take to answer"),
  kafkaTransactionSeconds: integer(1, 900).default(60).describe("how long a commit may stay open"),
  kafkaRetrySeconds: integer(1).default(300).describe("how long to wait out a Kafka outage before giving up"),
  schemaRegistry: registryUrl.optional().describe("the URL of a Confluent schema registry, to use its framing"),
  schemaRegistryUsername: text().describe("its user, whose password is DRAMATIS_SCHEMA_REGISTRY_PASSWORD"),
  schemaRegistryPassword: text().meta({ secret: true }).describe("the schema registry's password"),
};

export type KafkaSettings = z.output<z.ZodObject<typeof kafkaSettings>>;
