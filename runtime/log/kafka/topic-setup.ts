import kafkajs, { type Admin, type ITopicConfig } from "kafkajs";
import { roleInputs, TOMBSTONE_MS } from "../../../pipelines/log.js";
import { InputError } from "../../../schemas/errors.js";
import { limits } from "../../../schemas/limits.js";
import { topics } from "../../../schemas/topics.js";
import type { KafkaSettings } from "../../settings/kafka.js";
import type { ClusterView } from "./client/cluster-view.js";
import type { Connection } from "./client/connection.js";
import { type Failure, failureOf } from "./client/failures.js";
import type { TopicLimit } from "./writing/record-sizes.js";

const DAY_MS = 86_400_000;
const DEFAULT_MAX_BATCH_BYTES = 1_000_000;

/** The adapter's own topic: see `StoredPosition`. */
export const POSITIONS = "positions";

type Config = Record<string, string>;

interface TopicPlan {
  topic: string;
  numPartitions: number;
  config: Config;
  holdsDocuments: boolean;
}

const COMPACTED: Config = {
  "cleanup.policy": "compact",
  "delete.retention.ms": String(TOMBSTONE_MS),
  "unclean.leader.election.enable": "false",
  // A reader aiming for an earlier end would otherwise find neither the old record of a key nor the new one.
  "min.compaction.lag.ms": String(DAY_MS / 24),
  // Only closed segments are compacted, and every start reads what is left.
  "segment.ms": String(DAY_MS),
  "segment.bytes": String(128 << 20),
};
const EXPIRING: Config = { "cleanup.policy": "delete", "retention.ms": String(7 * DAY_MS) };

/** Only the input of `extract` is split. Every other topic has one writer or one reader, and gains a total order. */
const plansOf = ({ topicPrefix, kafkaPartitions }: KafkaSettings): TopicPlan[] =>
  [...Object.values(topics), { name: POSITIONS, compacted: true }].map(({ name, compacted }) => ({
    topic: topicPrefix + name,
    numPartitions: roleInputs.extract.some((input) => input === name) ? kafkaPartitions : 1,
    config: compacted ? COMPACTED : EXPIRING,
    holdsDocuments: [...roleInputs.extract, "extractions"].includes(name),
  }));

/** The topics that could not be created. Those that exist already do not count. */
async function tryToCreate(admin: Admin, wanted: ITopicConfig[], { kafkaRequestSeconds }: KafkaSettings) {
  try {
    await admin.createTopics({ topics: wanted, waitForLeaders: false, timeout: 1000 * kafkaRequestSeconds });
    return [];
  } catch (error) {
    const { errors } = failureOf(error) as { errors?: Array<Failure & { topic: string }> };
    if (!errors) throw error;
    return errors.filter(({ type }) => type !== "TOPIC_ALREADY_EXISTS");
  }
}

async function create(view: ClusterView, plans: TopicPlan[], settings: KafkaSettings): Promise<void> {
  const replicationFactor = settings.kafkaReplicas ?? Math.min(3, await view.brokerCount());
  const inSync = { "min.insync.replicas": replicationFactor >= 3 ? "2" : "1" };
  const requestsWith = (forDocuments: Config) =>
    plans.map(({ topic, numPartitions, config, holdsDocuments }) => {
      const entries = Object.entries({ ...config, ...inSync, ...(holdsDocuments && forDocuments) });
      return {
        topic,
        numPartitions,
        replicationFactor,
        configEntries: entries.map(([name, value]) => ({ name, value })),
      };
    });
  const admin = await view.admin();
  let [failure] = await tryToCreate(
    admin,
    requestsWith({ "max.message.bytes": String(limits.documentBytes) }),
    settings,
  );
  // A cluster's policy on the size of records comes before ours.
  if (failure && !failure.retriable) [failure] = await tryToCreate(admin, requestsWith({}), settings);
  if (!failure) return;
  throw failure.retriable
    ? failure
    : new InputError(`Kafka topic ${failure.topic} cannot be created: ${failure.message}`);
}

async function describe(admin: Admin, plans: TopicPlan[]): Promise<Map<string, Config>> {
  const resources = plans.map(({ topic }) => ({ type: kafkajs.ConfigResourceTypes.TOPIC, name: topic }));
  const answer = await admin.describeConfigs({ resources, includeSynonyms: false });
  return new Map(
    answer.resources.map(({ resourceName, configEntries }) => [
      resourceName,
      Object.fromEntries(configEntries.map(({ configName, configValue }) => [configName, configValue ?? undefined])),
    ]),
  );
}

/** The settings that differ from those wanted in a way that would lose state. Not every broker reports them all. */
function hazardsOf(actual: Config, wanted: Config): string[] {
  const isCompacted = actual["cleanup.policy"] !== "delete";
  if (wanted !== COMPACTED) return isCompacted ? ["cleanup.policy"] : [];
  return [
    ...(actual["cleanup.policy"] === "compact" ? [] : ["cleanup.policy"]),
    ...(actual["unclean.leader.election.enable"] === "true" ? ["unclean.leader.election.enable"] : []),
    ...(Number(actual["delete.retention.ms"]) < TOMBSTONE_MS ? ["delete.retention.ms"] : []),
  ];
}

function refusalsOf({ topic, config }: TopicPlan, actual: Config): string[] {
  const hazards = hazardsOf(actual, config);
  if (hazards.length === 0) return [];
  const [has, needs] = [actual, config].map((values) => hazards.map((name) => `${name}=${values[name]}`).join(","));
  const remedy = `kafka-configs.sh --bootstrap-server HOST:PORT --alter --topic ${topic} --add-config ${needs}`;
  return [`Kafka topic ${topic} has ${has}, which would lose state. To mend it: ${remedy}`];
}

const limitOf = (config: Config): TopicLimit => ({
  maxBatchBytes: Number(config["max.message.bytes"] ?? DEFAULT_MAX_BATCH_BYTES),
  keepsCompression: ["producer", "gzip"].includes(config["compression.type"] ?? "producer"),
});

/** Creates the topics that are missing and checks the others. Gives their limits. */
export async function setUpTopics(connection: Connection, settings: KafkaSettings): Promise<Map<string, TopicLimit>> {
  const plans = plansOf(settings);
  const configs = await connection.request(async (view) => {
    try {
      return await describe(await view.admin(settings.topicPrefix + POSITIONS), plans);
    } catch (error) {
      if (failureOf(error).type === "UNKNOWN_TOPIC_OR_PARTITION") await create(view, plans, settings);
      throw error;
    }
  });
  const refusals = plans.flatMap((plan) => refusalsOf(plan, configs.get(plan.topic)!));
  if (refusals.length > 0) throw new InputError(refusals.join("\n"));
  return new Map(Array.from(configs, ([topic, config]) => [topic, limitOf(config)]));
}
