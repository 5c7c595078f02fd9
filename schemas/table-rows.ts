import { decodeCorrection } from "./correction.js";
import { partsOf, scopeOf } from "./keys.js";
import { searchTextOf } from "./search-text.js";
import { placeOf } from "./story-order.js";
import { type Message, type TopicName, topicsByName, type TopicValues } from "./topics.js";

/** One line of JSON for a table. ClickHouse skips the fields that have no column. */
export interface Row {
  table: string;
  json: string;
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

const mappings: { [Name in TopicName]?: Mapping<TopicValues[Name]> } = {
  corrections: { table: "corrections", decode: readableCorrection, key: (key) => ({ key: asStored(key) }) },
  dismissals: { table: "dismissals", key: (suggestion) => ({ suggestion }) },
  placements: { table: "placements", key: parts("kind", "document") },
  extractions: {
    table: "works",
    key: parts("kind", "document"),
    columns: (work) => ({
      scope: scopeOf(work),
      place: placeOf(work),
      turns: work.turns.length,
      searchText: searchTextOf([work.title ?? work.document]),
      genreText: searchTextOf(work.genres),
      links: null,
    }),
  },
  "dead-letters": { table: "dead_letters", key: parts("kind", "document"), columns: () => ({ original: null }) },
  "persona-assignments": { table: "assignments", key: parts("kind", "document", "character") },
  "persona-characters": {
    table: "characters",
    key: parts("scope", "character"),
    columns: ({ character, displayName, aliases, walkOn }) => ({
      // A walk-on's key holds a document's id.
      searchText: searchTextOf([displayName, walkOn ? null : character, ...aliases]),
    }),
  },
  "persona-profiles": { table: "personas", key: (key) => ({ persona: Number(key) }) },
  "relation-embeddings": {
    table: "relations",
    key: parts("series", "subject", "object", "document"),
    columns: ({ turningPoints }) => ({ enoughEpisodes: turningPoints !== null }),
  },
  "relation-archetypes": { table: "archetypes", key: (key) => ({ archetype: Number(key) }) },
  status: { table: "roles", key: (role) => ({ role }) },
  metrics: { table: "metrics", columns: ({ time }, { partition }) => ({ time: dateTime(time), partition }) },
};

/** The same entry always gives the same row, so inserting it again changes nothing. */
export function rowOf(entry: Stored): Row {
  const mapping: Mapping<object> | undefined = mappings[entry.topic];
  if (!mapping) throw new Error(`No table holds the topic ${entry.topic}`);
  const value = entry.value && (mapping.decode ?? topicsByName[entry.topic].codec.decode)(entry.value);
  const row = Object.assign(
    { time: dateTime(entry.timestamp), version: entry.offset, deleted: value ? 0 : 1 },
    value,
    value && mapping.columns?.(value, entry),
    mapping.key?.(entry.key ?? ""),
  );
  return { table: `${mapping.table}_versions`, json: JSON.stringify(row) };
}
