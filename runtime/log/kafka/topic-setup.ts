import kafkajs from "kafkajs";
import { roleInputs, TOMBSTONE_MS } from "../../../pipelines/log.js";
import { InputError } from "../../../schemas/errors.js";
import { topics } from "../../../schemas/topics.js";
import type { KafkaSettings } from "../../settings/kafka.js";
import type { Connection } from "./connection.js";
import { type Failure, failureOf } from "./failures.js";
import type { Session } from "./session.js";

const DAY_MS = 86_400_000;

/** The adapter's own topic: see `StoredPosition`. */
export const POSITIONS = "positions";

type Config = Record<string, string>;

interface Layout {
  topic: string;
  numPartitions: number;
  config: Config;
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
const layoutsOf = ({ topicPrefix, kafkaPartitions }: KafkaSettings): Layout[] =>
  [...Object.values(topics), { name: POSITIONS, compacted: true }].map(({ name, compacted }) => ({
    topic: topicPrefix + name,
    numPartitions: roleInputs.extract.some((input) => input === name) ? kafkaPartitions : 1,
    config: compacted ? COMPACTED : EXPIRING,
  }));

async function create(session: Session, layouts: Layout[], settings: KafkaSettings): Promise<void> {
  await session.locate([]);
  const replicationFactor = settings.kafkaReplicas ?? Math.min(3, session.brokerCount());
  const inSync = { "min.insync.replicas": replicationFactor >= 3 ? "2" : "1" };
  const wanted = layouts.map(({ config, ...layout }) => ({
    ...layout,
    replicationFactor,
    configEntries: Object.entries({ ...config, ...inSync }).map(([name, value]) => ({ name, value })),
  }));
  try {
    await session.seed.createTopics({ topics: wanted, timeout: 1000 * settings.kafkaRequestSeconds });
  } catch (error) {
    const failures = (error as { errors?: Array<Failure & { topic: string }> }).errors;
    if (!failures) throw error;
    const failure = failures.find(({ type }) => type !== "TOPIC_ALREADY_EXISTS");
    if (!failure) return;
    throw failure.retriable
      ? failure
      : new InputError(`Kafka topic ${failure.topic} cannot be created: ${failure.message}`);
  }
}

async function describe(session: Session, layouts: Layout[]): Promise<Map<string, Config>> {
  const resources = layouts.map(({ topic }) => ({ type: kafkajs.ConfigResourceTypes.TOPIC, name: topic }));
  const answer = await session.seed.describeConfigs({ resources });
  return new Map(
    answer.resources.map(({ resourceName, configEntries }) => [
      resourceName,
      Object.fromEntries(configEntries.map(({ configName, configValue }) => [configName, configValue])),
    ]),
  );
}

/** The settings that differ from those wanted in a way that would lose state. */
function hazardsOf(actual: Config, wanted: Config): string[] {
  const isCompacted = actual["cleanup.policy"] !== "delete";
  if (wanted !== COMPACTED) return isCompacted ? ["cleanup.policy"] : [];
  return [
    ...["cleanup.policy", "unclean.leader.election.enable"].filter((name) => actual[name] !== wanted[name]),
    ...(Number(actual["delete.retention.ms"]) < TOMBSTONE_MS ? ["delete.retention.ms"] : []),
  ];
}

function refusalsOf({ topic, config }: Layout, actual: Config): string[] {
  const hazards = hazardsOf(actual, config);
  if (hazards.length === 0) return [];
  const [has, needs] = [actual, config].map((values) => hazards.map((name) => `${name}=${values[name]}`).join(","));
  const remedy = `kafka-configs.sh --bootstrap-server HOST:PORT --alter --topic ${topic} --add-config ${needs}`;
  return [`Kafka topic ${topic} has ${has}, which would lose state. To mend it: ${remedy}`];
}

/** Creates the topics that are missing and checks the others. Returns the largest batch that all of them take. */
export async function setUpTopics(connection: Connection, settings: KafkaSettings): Promise<number> {
  const layouts = layoutsOf(settings);
  const configs = await connection.request(async (session) => {
    try {
      return await describe(session, layouts);
    } catch (error) {
      if (failureOf(error).type === "UNKNOWN_TOPIC_OR_PARTITION") await create(session, layouts, settings);
      throw error;
    }
  });
  const refusals = layouts.flatMap((layout) => refusalsOf(layout, configs.get(layout.topic)!));
  if (refusals.length > 0) throw new InputError(refusals.join("\n"));
  return Math.min(...Array.from(configs.values(), (config) => Number(config["max.message.bytes"])));
}
