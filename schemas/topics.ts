import { type Codec, singleObjectCodec } from "./codec.js";
import { correctionKey, documentKey, keyOf } from "./keys.js";
import {
  type Assignment,
  avroSchemas,
  type Cast,
  type Character,
  type CorrectionRecord,
  type DeadLetter,
  type Dismissal,
  type Document,
  type Extraction,
  type Metric,
  type ModelChunk,
  type Origin,
  type Placement,
  type Profile,
  type Reextraction,
  type RelationArchetype,
  type RelationEmbedding,
  type RoleStatus,
} from "./records.js";

export interface TopicValues {
  scripts: Document;
  summaries: Document;
  casts: Cast;
  corrections: CorrectionRecord;
  dismissals: Dismissal;
  extractions: Extraction;
  placements: Placement;
  "dead-letters": DeadLetter;
  "persona-assignments": Assignment;
  "persona-characters": Character;
  "persona-profiles": Profile;
  "relation-embeddings": RelationEmbedding;
  "relation-archetypes": RelationArchetype;
  origins: Origin;
  models: ModelChunk;
  reextractions: Reextraction;
  status: RoleStatus;
  metrics: Metric;
}

export type TopicName = keyof TopicValues;

/** What is written to a topic. A null value is a tombstone. */
export interface Message {
  topic: TopicName;
  key: string | null;
  value: Uint8Array | null;
  /** Milliseconds since 1970. An extraction keeps its document's, so that latency can be measured end to end. */
  timestamp?: number;
}

export interface Topic<Value> {
  readonly name: TopicName;
  readonly schema: object;
  /** Whether only the latest record of each key matters. */
  readonly compacted: boolean;
  readonly codec: Codec<Value>;
  key(value: Value): string | null;
  message(value: Value): Message;
  tombstone(key: string): Message;
}

function topic<Name extends TopicName>(
  name: Name,
  schema: object,
  key?: (value: TopicValues[Name]) => string,
): Topic<TopicValues[Name]> {
  let codec: Codec<TopicValues[Name]> | undefined;
  return {
    name,
    schema,
    compacted: key !== undefined,
    // Compiling every schema at start-up would slow the commands that need one or none.
    get codec() {
      return (codec ??= singleObjectCodec(schema));
    },
    key: key ?? (() => null),
    message(value) {
      return { topic: name, key: this.key(value), value: this.codec.encode(value) };
    },
    tombstone: (key) => ({ topic: name, key, value: null }),
  };
}

export const topics = {
  scripts: topic("scripts", avroSchemas.Document, ({ id }) => id),
  summaries: topic("summaries", avroSchemas.Document, ({ id }) => id),
  casts: topic("casts", avroSchemas.Cast, ({ series }) => series),
  corrections: topic("corrections", avroSchemas.CorrectionRecord, correctionKey),
  dismissals: topic("dismissals", avroSchemas.Dismissal, ({ suggestion }) => suggestion),
  placements: topic("placements", avroSchemas.Placement, documentKey),
  extractions: topic("extractions", avroSchemas.Extraction, documentKey),
  deadLetters: topic("dead-letters", avroSchemas.DeadLetter, documentKey),
  assignments: topic("persona-assignments", avroSchemas.Assignment, (a) => keyOf(a.kind, a.document, a.character)),
  characters: topic("persona-characters", avroSchemas.Character, ({ scope, character }) => keyOf(scope, character)),
  profiles: topic("persona-profiles", avroSchemas.Profile, ({ persona }) => String(persona)),
  relationEmbeddings: topic("relation-embeddings", avroSchemas.RelationEmbedding, (pair) =>
    keyOf(pair.series, pair.subject, pair.object, ...(pair.document === null ? [] : [pair.document])),
  ),
  relationArchetypes: topic("relation-archetypes", avroSchemas.RelationArchetype, ({ archetype }) => String(archetype)),
  origins: topic("origins", avroSchemas.Origin, ({ key }) => key),
  models: topic("models", avroSchemas.ModelChunk, ({ model, chunk }) => keyOf(model, chunk)),
  reextractions: topic("reextractions", avroSchemas.Reextraction, ({ partition }) => partition),
  status: topic("status", avroSchemas.RoleStatus, ({ role }) => role),
  metrics: topic("metrics", avroSchemas.Metric),
};

export const topicsByName = Object.fromEntries(Object.values(topics).map((each) => [each.name, each])) as {
  [Name in TopicName]: Topic<TopicValues[Name]>;
};

export const documentTopics = { script: topics.scripts, summary: topics.summaries };
