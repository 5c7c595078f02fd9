// Merging away replaced rows is five times as quick on numbers as on names. So each large table has an index, which
// ClickHouse fills at every insert. A question about the whole archive finds its page there, and then reads those rows.
import { KINDS, PROBABLE } from "../kinds.js";
import { TRAITS } from "../traits.js";
import { streamed } from "./settings.js";

/** How large a part is, for a character or an appearance. Ten spoken words count as one tuple. */
export const PART_SIZE = "toInt64(tuples + intDiv(words, 10))";

/** How much two have to do with each other, from the row of one direction. */
export const PAIR_SIZE = "(2 * bigrams + interactions)";

export const WORK_ID = "cityHash64(toString(kind), document)";

/** Tells one stored row of a work from the others. */
const REVISION_ID = "toUInt32(cityHash64(toString(kind), document, version))";

export const nameIdOf = (name: string) => `cityHash64(toString(kind), document, ${name})`;

export const characterIdOf = (scopeId: string, nameId: string) => `cityHash64(${scopeId}, ${nameId})`;

/** A vector's direction, in a byte for each dimension. */
const QUANTISED = `arrayMap((x, largest) -> toInt8(round(ifNotFinite(127 * x / largest, 0))),
  vector, arrayWithConstant(length(vector), arrayMax(arrayMap(x -> abs(x), vector))))`;

/** The cell that every search reads. */
export const COMMON_CELL = 0;
/** Pairs this large are too few to have neighbours close by, and in longer vectors no two dimensions stand out. */
const HAS_OWN_CELL = `${PAIR_SIZE} < 8 AND length(quantised) BETWEEN 2 AND 32`;

/** One number, under 128, for a dimension and a sign. */
export const axisOf = (dimension: string, value: string) => `(2 * ${dimension} + (${value} < 0))`;

export const cellOf = (firstAxis: string, secondAxis: string) => `(128 * ${firstAxis} + ${secondAxis})`;

/** A pair's cell is the two axes along which its vector reaches furthest. */
const CELL = `if(${HAS_OWN_CELL}, ${cellOf(
  `((arrayReverseSort(arrayMap((x, dimension) -> 128 * toUInt16(abs(x)) + ${axisOf("dimension", "x")},
    quantised, arrayEnumerate(quantised))) AS axes)[1] % 128)`,
  "(axes[2] % 128)",
)}, ${COMMON_CELL})`;

/** How sure each probable kind is, in percent. */
const PERCENTS = `CAST(arrayMap(each -> (each.1, round(100 * each.2)), arrayFilter(each -> each.2 >= ${PROBABLE}, kinds)),
  'Map(String, UInt8)')`;

/** Every insert plans this again, and an alias is planned once for each use, where a subquery's column is not. */
const WHOLE_PAIRS = `(
  SELECT series, subject, object, coupleId, bigrams, interactions, modelVersion, time, version, deleted,
    ${PERCENTS} AS percents, ${QUANTISED} AS quantised
  FROM relations_versions WHERE document = '')`;

interface Index {
  name: string;
  /** The table and the rows of it. */
  of: string;
  key: string;
  /** Each with its type, and its value unless the table has that column too. */
  columns: Record<string, [type: string, value?: string]>;
  projection?: string;
}

/** The rows that are there, in blocks small enough for any archive to be sorted in memory, and those to come. */
const fedWith = (name: string, rows: string) => [
  `CREATE MATERIALIZED VIEW IF NOT EXISTS ${name}_feed TO ${name} AS ${rows}`,
  `INSERT INTO ${name} ${rows} SETTINGS min_insert_block_size_bytes = ${32 << 20}`,
];

const valuesOf = (columns: Index["columns"]) =>
  Object.entries(columns)
    .map(([column, [, value]]) => (value ? `${value} AS ${column}` : column))
    .join(", ");

function statementsOf({ name, of, key, columns, projection }: Index): string[] {
  const all: Index["columns"] = { ...columns, time: ["DateTime64(3, 'UTC')"], version: ["UInt64"], deleted: ["UInt8"] };
  const definitions = Object.entries(all).map(([column, [type]]) => `${column} ${type}`);
  const rows = `SELECT ${valuesOf(all)} FROM ${of}`;
  return [
    `CREATE TABLE IF NOT EXISTS ${name} (${[...definitions, ...(projection ? [projection] : [])].join(", ")})
     ENGINE = ReplacingMergeTree(version, deleted) ORDER BY (${key})
     SETTINGS ${streamed(4 << 20)}, index_granularity = 1024,
       deduplicate_merge_projection_mode = 'rebuild'`,
    ...fedWith(name, rows),
  ];
}

/** What characters are chosen and ranked by. */
const CHARACTER_FACETS: Index["columns"] = {
  shownPersona: ["Int32", "ifNull(persona, -1)"],
  size: ["UInt32", PART_SIZE],
  isMerged: ["Bool", "mergedInto IS NOT NULL"],
  genderId: ["UInt32", "xxHash32(lowerUTF8(ifNull(gender, '')))"],
  ...Object.fromEntries(TRAITS.map((trait) => [trait, ["Float32", `toFloat32(traits['${trait}'])`]])),
};

/** After WITH, it lets a condition on `character_index` be put to `characters_versions`. */
export const CHARACTER_FACET_ALIASES = valuesOf(CHARACTER_FACETS);

const indexes: Index[] = [
  {
    name: "work_index",
    of: "works_versions",
    key: "kind, document",
    columns: {
      kind: ["LowCardinality(String)"],
      document: ["String"],
      scope: ["String"],
      title: ["Nullable(String)"],
      series: ["LowCardinality(Nullable(String))"],
      season: ["Nullable(Int32)"],
      episode: ["Nullable(Int32)"],
      released: ["Nullable(String)"],
      place: ["String"],
      genres: ["Array(String)"],
      searchText: ["String"],
      genreText: ["String"],
      revisionId: ["UInt32", REVISION_ID],
      workId: ["UInt64"],
      scopeId: ["UInt64", "cityHash64(scope)"],
      // As 19420000 or 19421126, which sorts several times as quickly as text. It is 0 without a date.
      releaseDay: ["UInt32", "toUInt32OrZero(rightPad(replaceAll(left(ifNull(released, ''), 10), '-', ''), 8, '0'))"],
    },
  },
  {
    name: "appearance_index",
    of: "assignments_versions",
    key: "workId, appearanceId",
    columns: {
      workId: ["UInt64", WORK_ID],
      appearanceId: ["UInt64"],
      // It is -1 for someone who has none, or is only talked about.
      shownPersona: ["Int32", "if(present, ifNull(persona, -1), -1)"],
      size: ["UInt32", PART_SIZE],
    },
  },
  {
    name: "character_index",
    of: "characters_versions",
    key: "scopeId, characterId",
    columns: {
      scopeId: ["UInt64"],
      characterId: ["UInt64"],
      probability: ["Float32"],
      ...CHARACTER_FACETS,
      quantised: ["Array(Int8)", `if(walkOn, [], ${QUANTISED})`],
    },
  },
  {
    name: "pair_index",
    of: WHOLE_PAIRS,
    key: "isBackward, scopeId, coupleId",
    columns: {
      isBackward: ["Bool", "subject > object"],
      scopeId: ["UInt64", "cityHash64(series)"],
      coupleId: ["UInt64"],
      subjectId: ["UInt64", "cityHash64(subject)"],
      objectId: ["UInt64", "cityHash64(object)"],
      bigrams: ["UInt32"],
      interactions: ["UInt32"],
      // No couple is larger than this says of its busier direction, since both have the same interactions.
      sizeBound: ["UInt32", PAIR_SIZE],
      ...Object.fromEntries(KINDS.map((kind) => [kind, ["UInt8", `percents['${kind}']`]])),
      modelVersion: ["Int32"],
      quantised: ["Array(Int8)"],
      cell: ["UInt16", CELL],
    },
    projection: `PROJECTION by_cell (
      SELECT modelVersion, cell, isBackward, scopeId, coupleId, bigrams, interactions, quantised, version
      ORDER BY modelVersion, cell)`,
  },
];

/**
 * How often each name in each work has each role and word. Nothing replaces the row of a word that a revision drops,
 * so a row counts only while its `revisionId` is current in `work_index`.
 */
const wordIndex = [
  `CREATE TABLE IF NOT EXISTS word_index (
     term UInt32, nameId UInt64, revisionId UInt32, uses UInt16, storedAt DateTime('UTC') CODEC(ZSTD(1))
   ) ENGINE = ReplacingMergeTree ORDER BY (term, nameId, revisionId) SETTINGS ${streamed(4 << 20)}`,
  ...fedWith(
    "word_index",
    // GROUP BY would hold a whole archive's words in memory during a migration.
    `SELECT term, nameId, revisionId, toUInt16(least(fromHere, 65535)) AS uses, now() AS storedAt FROM (
       SELECT ${nameIdOf("member.1")} AS nameId, revisionId,
         arrayMap(said -> xxHash32(concat(said.1, ' ', said.2)), member.2) AS terms
       FROM (SELECT kind, document, characters, ${REVISION_ID} AS revisionId FROM works_versions)
       ARRAY JOIN characters AS member)
     ARRAY JOIN terms AS term, arrayEnumerateUniq(terms) AS nth,
       arrayReverse(arrayEnumerateUniq(arrayReverse(terms))) AS fromHere
     WHERE nth = 1`,
  ),
];

export const indexStatements = [...indexes.flatMap(statementsOf), ...wordIndex];
