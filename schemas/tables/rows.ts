import avro from "avsc";
import { HEADER_BYTES } from "../codec.js";
import { decodeCorrection } from "../correction.js";
import { partsOf, scopeOf } from "../keys.js";
import { searchTextOf } from "../search-text.js";
import { placeOf } from "../story-order.js";
import { type Message, type TopicName, topicsByName, type TopicValues } from "../topics.js";

/** ClickHouse matches a row's fields to columns by name, and skips those that have none. */
export type Row = JsonRow | AvroRow;

interface JsonRow {
  table: string;
  json: string;
}

interface AvroRow {
  table: string;
  /** The same for all of a table's rows. */
  schema: string;
  /** The pieces of one record. */
  avro: Uint8Array[];
}

type Stored = Message & { partition: number; offset: number; timestamp: number };

interface Mapping<Value> {
  table: string;
  /** For a topic that anyone may write to. Null for a record that cannot be read. */
  decode?(bytes: Uint8Array): object | null;
  /** The columns that the table is ordered by. A tombstone has nothing else. */
  key?(key: string): object;
  /** Columns that are not simply the record's fields. */
  columns?(value: Value, entry: Stored): object;
  /**
   * The Avro types of `columns`, for a topic that makes up much of the log. Those then reach ClickHouse as they are in the
   * log, at a fifth of the cost of JSON. It reads nested records by position, so they must match the table's tuples.
   */
  avroColumns?: Record<string, avro.Schema>;
}

/** As text, because the bridge to chdb drops the milliseconds of a `Date`. */
const dateTime = (milliseconds: number) => new Date(milliseconds).toISOString().slice(0, -1);

/** Avro stores half a surrogate pair as U+FFFD, where a JSON key keeps an escape that ClickHouse cannot read. */
const asStored = (text: string) => Buffer.from(text).toString();

const parts =
  (...columns: string[]) =>
  (key: string) => {
    const values = partsOf(key);
    return Object.fromEntries(columns.map((column, index) => [column, asStored(values[index] ?? "")]));
  };

/** The models pass over a correction that they cannot read, so it is not listed as standing. */
function readableCorrection(bytes: Uint8Array): object | null {
  try {
    return decodeCorrection(bytes);
  } catch {
    return null;
  }
}

const recordOf = (name: string, fields: Record<string, avro.Schema>) =>
  ({
    type: "record",
    name,
    fields: Object.entries(fields).map(([field, type]) => ({ name: field, type })),
  }) as avro.schema.RecordType;

const listOf = (...record: Parameters<typeof recordOf>): avro.Schema => ({ type: "array", items: recordOf(...record) });

const mappings: { [Name in TopicName]?: Mapping<TopicValues[Name]> } = {
  corrections: { table: "corrections_versions", decode: readableCorrection, key: (key) => ({ key: asStored(key) }) },
  dismissals: { table: "dismissals_versions", key: (suggestion) => ({ suggestion }) },
  placements: { table: "placements_versions", key: parts("kind", "document") },
  extractions: {
    table: "works_versions",
    key: parts("kind", "document"),
    columns: (work) => ({
      scope: scopeOf(work),
      place: placeOf(work),
      turns: work.turns.length,
      searchText: searchTextOf([work.title ?? work.document]),
      genreText: searchTextOf(work.genres),
      characters: work.characters,
      links: null,
    }),
    avroColumns: {
      scope: "string",
      place: "string",
      turns: "int",
      searchText: "string",
      genreText: "string",
      characters: listOf("StoredAppearance", {
        name: "string",
        tuples: listOf("StoredTuple", { role: "string", word: "string", sentence: "int", start: "int", end: "int" }),
      }),
    },
  },
  "dead-letters": {
    table: "dead_letters_versions",
    key: parts("kind", "document"),
    columns: () => ({ original: null }),
  },
  "persona-assignments": {
    table: "assignments_versions",
    key: parts("kind", "document", "character"),
    avroColumns: {},
  },
  "persona-characters": {
    table: "characters_versions",
    key: parts("scope", "character"),
    columns: ({ character, displayName, aliases, walkOn }) => ({
      // A walk-on's key holds a document's id.
      searchText: searchTextOf([displayName, walkOn ? null : character, ...aliases]),
    }),
    avroColumns: { searchText: "string" },
  },
  "persona-profiles": { table: "personas_versions", key: (key) => ({ persona: Number(key) }) },
  "relation-embeddings": {
    table: "relations_versions",
    key: parts("series", "subject", "object", "document"),
    avroColumns: {},
  },
  "relation-archetypes": { table: "archetypes_versions", key: (key) => ({ archetype: Number(key) }) },
  status: { table: "roles_versions", key: (role) => ({ role }) },
  metrics: { table: "metrics_versions", columns: ({ time }, { partition }) => ({ time: dateTime(time), partition }) },
};

/** For each topic, the schema of a whole row, and the type of the columns that are added to its record. */
const layouts = new Map<TopicName, { schema: string; added: avro.Type }>();

function layoutOf(topic: TopicName, { avroColumns }: Mapping<object>) {
  if (!layouts.has(topic)) {
    const added = recordOf("Added", { time: "long", version: "long", ...avroColumns });
    const own = topicsByName[topic].codec.type.schema() as avro.schema.RecordType;
    const fields = [
      { name: "header", type: { type: "fixed", name: "Header", size: HEADER_BYTES } },
      ...own.fields.map((field) => (field.name in avroColumns! ? { ...field, name: `replaced_${field.name}` } : field)),
      ...added.fields,
    ];
    layouts.set(topic, { schema: JSON.stringify({ ...own, fields }), added: avro.Type.forSchema(added) });
  }
  return layouts.get(topic)!;
}

/** An Avro record is only its fields one after another, so more can be appended without encoding it again. */
function avroRowOf(entry: Stored, value: Uint8Array, mapping: Mapping<object>): AvroRow {
  const { schema, added } = layoutOf(entry.topic, mapping);
  const columns = mapping.columns?.(topicsByName[entry.topic].codec.decode(value), entry);
  const ending = added.toBuffer({ time: entry.timestamp, version: entry.offset, ...columns });
  return { table: mapping.table, schema, avro: [value, ending] };
}

function jsonRowOf(entry: Stored, mapping: Mapping<object>): JsonRow {
  const value = entry.value && (mapping.decode ?? topicsByName[entry.topic].codec.decode)(entry.value);
  const row = Object.assign(
    { time: dateTime(entry.timestamp), version: entry.offset, deleted: value ? 0 : 1 },
    value,
    value && mapping.columns?.(value, entry),
    mapping.key?.(entry.key ?? ""),
  );
  return { table: mapping.table, json: JSON.stringify(row) };
}

/** The same entry always gives the same row, so inserting it again changes nothing. */
export function rowOf(entry: Stored): Row {
  const { topic, value } = entry;
  const mapping: Mapping<object> | undefined = mappings[topic];
  if (!mapping) throw new Error(`No table holds the topic ${topic}`);
  const canPassThrough = mapping.avroColumns && value && topicsByName[topic].codec.isCurrent(value);
  return canPassThrough ? avroRowOf(entry, value, mapping) : jsonRowOf(entry, mapping);
}
