import { PROBABLE } from "../kinds.js";

// A replay cuts batches differently, so nothing here relies on ClickHouse's deduplication of inserts. A row's key is
// its record's key, its version is the record's offset, and a tombstone is a row marked deleted.

/** ClickHouse acknowledges an insert before it is on disk unless it is told otherwise. */
const DURABLE = "fsync_after_insert = 1, fsync_part_directory = 1, min_rows_to_fsync_after_merge = 1";

/** An insert a second leaves many small parts: keep each in a few files, and delete them soon after a merge. */
const STREAMED = `${DURABLE}, min_bytes_for_wide_part = 33554432, old_parts_lifetime = 30,
  max_cleanup_delay_period = 30`;

const latest = (name: string) => `SELECT * EXCEPT (version, deleted) FROM ${name}_versions FINAL`;

/** Replaced rows stay until a merge, so the sink writes to `NAME_versions` and readers use the view `NAME`. */
const versioned = (name: string, key: string, columns: string, settings = "index_granularity = 2048") => [
  `CREATE TABLE IF NOT EXISTS ${name}_versions (${columns}, time DateTime64(3, 'UTC'), version UInt64, deleted UInt8)
   ENGINE = ReplacingMergeTree(version, deleted) ORDER BY (${key}) SETTINGS ${STREAMED}, ${settings}`,
  `CREATE VIEW IF NOT EXISTS ${name} AS ${latest(name)}`,
];

const WORK = `kind LowCardinality(String), document String, scope String, title Nullable(String),
  series LowCardinality(Nullable(String)), season Nullable(Int32), episode Nullable(Int32), released Nullable(String),
  revision String`;
const SHARES = "Array(Tuple(persona Int32, probability Float64))";
const WEIGHTS = "Array(Tuple(name String, weight Float64))";
const ROLE_PROFILE = `Tuple(words ${WEIGHTS}, topics Array(Tuple(label String, weight Float64, words Array(String))))`;
const EXCHANGES =
  "Array(Tuple(series String, document String, subject String, object String, line String, reply String))";

const firstTables = [
  ...versioned(
    "works",
    "kind, document",
    `${WORK}, place String, genres Array(String), turns UInt32, sentences Array(String) CODEC(ZSTD(1)),
     characters Array(Tuple(
       name String, tuples Array(Tuple(role LowCardinality(String), word String, sentence Int32, start Int32, end Int32))
     ))`,
    // A row holds a whole document, and is looked up alone.
    "index_granularity = 128, index_granularity_bytes = 1048576, merge_max_block_size = 512",
  ),
  ...versioned(
    "assignments",
    "kind, document, character",
    `${WORK}, character String, seriesCharacter String, persona Nullable(Int32), probability Float64,
     runnersUp ${SHARES}, tuples UInt32, modelVersion Int32,
     atOdds Array(Tuple(role LowCardinality(String), word String, sentence Int32, surprise Float64))`,
  ),
  ...versioned(
    "characters",
    "scope, character",
    `scope String, character String, series LowCardinality(Nullable(String)), persona Nullable(Int32),
     mixture ${SHARES}, appearances UInt32, tuples UInt32, mergedInto Nullable(String), modelVersion Int32,
     shifts Array(Tuple(document String, kind String, \`from\` Int32, \`to\` Int32))`,
  ),
  ...versioned(
    "personas",
    "persona",
    `persona Int32, label String, size UInt32, modelVersion Int32, features ${WEIGHTS},
     agent ${ROLE_PROFILE}, patient ${ROLE_PROFILE}, attribute ${ROLE_PROFILE},
     exemplars Array(Tuple(document String, kind String, title Nullable(String), character String, probability Float64))`,
  ),
  ...versioned(
    "relations",
    "series, subject, object, document",
    `series String, subject String, object String, document String, vector Array(Float32), bigrams UInt32,
     archetype Nullable(Int32), drift Nullable(Float64), exchanges ${EXCHANGES}, modelVersion Int32`,
    "index_granularity = 512",
  ),
  ...versioned(
    "archetypes",
    "archetype",
    `archetype Int32, label String, size UInt32, exchanges ${EXCHANGES}, modelVersion Int32,
     pairs Array(Tuple(series String, subject String, object String))`,
  ),
  ...versioned(
    "dead_letters",
    "kind, document",
    "kind LowCardinality(String), document String, cause String, topic String, partition Int32, offset Int64",
  ),
  ...versioned(
    "roles",
    "role",
    `role String, modelVersion Nullable(Int32), backend Nullable(String), problem Nullable(String),
     details Map(String, String)`,
  ),
  `CREATE TABLE IF NOT EXISTS metrics_versions (
     role LowCardinality(String), name LowCardinality(String), time DateTime64(3, 'UTC'), value Float64,
     partition Int32, version UInt64
   ) ENGINE = ReplacingMergeTree ORDER BY (role, name, time, partition, version)
   TTL toDateTime(time) + INTERVAL 30 DAY SETTINGS ${STREAMED}`,
  "CREATE VIEW IF NOT EXISTS metrics AS SELECT role, name, time, value FROM metrics_versions FINAL",
  `CREATE TABLE IF NOT EXISTS checkpoints (build UUID, position Map(String, UInt64), currentAt UInt64, version UInt64)
   ENGINE = ReplacingMergeTree(version) ORDER BY build SETTINGS ${STREAMED}`,
];

const addColumns = (name: string, columns: string[]) =>
  `ALTER TABLE ${name}_versions ${columns.map((column) => `ADD COLUMN IF NOT EXISTS ${column}`).join(", ")}`;

/** A view keeps the columns that it was created with, so it is replaced too. */
const widened = (name: string, columns: string[], view = latest(name)) => [
  addColumns(name, columns),
  `CREATE OR REPLACE VIEW ${name} AS ${view}`,
];

const CORRECTIONS = "corrections Array(LowCardinality(String))";
const TRAITS = "traits Map(LowCardinality(String), Float64)";

const PLACED_WORKS = `
  SELECT own.* EXCEPT (scope, series, place),
    if(placed.scope = '', own.scope, placed.scope) AS scope,
    if(placed.scope = '', own.series, placed.series) AS series,
    if(placed.scope = '', own.place, placed.place) AS place,
    placed.corrections AS corrections
  FROM (${latest("works")}) AS own
  LEFT ANY JOIN placements AS placed ON own.kind = placed.kind AND own.document = placed.document`;

const namesTraitsAndCorrections = [
  ...versioned(
    "corrections",
    "key",
    `key String, type LowCardinality(String), scope Nullable(String), character Nullable(String),
     \`into\` Nullable(String), name Nullable(String), persona Nullable(Int32), subject Nullable(String),
     object Nullable(String), kinds Array(String), series Nullable(String), documents Array(String)`,
  ),
  ...versioned("dismissals", "suggestion", "suggestion String, scope String, question String"),
  ...versioned(
    "placements",
    "kind, document",
    `kind LowCardinality(String), document String, scope String, series LowCardinality(Nullable(String)),
     place String, ${CORRECTIONS}`,
  ),
  ...widened("works", ["extractorVersion Int32 DEFAULT 1"], PLACED_WORKS),
  ...widened("assignments", [
    "otherNames Array(String)",
    "displayName Nullable(String)",
    "present Bool DEFAULT true",
    "words UInt32",
    "personaName LowCardinality(Nullable(String))",
    TRAITS,
    CORRECTIONS,
  ]),
  ...widened("characters", [
    "displayName Nullable(String)",
    "aliases Array(String)",
    "gender LowCardinality(Nullable(String))",
    "walkOn Bool",
    "mentions UInt32",
    "words UInt32",
    "personaName LowCardinality(Nullable(String))",
    "probability Float64",
    "vector Array(Float32)",
    TRAITS,
    "traitEvidence Array(Tuple(trait LowCardinality(String), text String, document String, kind String))",
    CORRECTIONS,
  ]),
  ...widened("personas", ["name Nullable(String)", "description Nullable(String)", CORRECTIONS]),
  ...widened("relations", [
    "subjectName Nullable(String)",
    "objectName Nullable(String)",
    "documentKind LowCardinality(Nullable(String))",
    `kinds Array(Tuple(kind LowCardinality(String), probability Float64,
       evidence Tuple(text String, document String, kind String, stated Bool)))`,
    "warmth Nullable(Float64)",
    "interactions UInt32",
    `turningPoints Array(Tuple(document String, kind String, \`from\` String, \`to\` String,
       warmthBefore Float64, warmthAfter Float64))`,
    CORRECTIONS,
  ]),
];

/** Stands in for `searchTextOf` in a row of format 1, until the engine replaces that row. */
const searchText = (column: string, names: string) =>
  `${column} String DEFAULT concat('| ', replaceRegexpAll(lowerUTF8(${names}), '[[:punct:] ]+', ' '), ' |')`;

const nameIds = (names: string) =>
  `nameIds Array(UInt64) MATERIALIZED arrayMap(name -> cityHash64(toString(kind), document, name), ${names})`;

// A question about the whole archive scans these narrow columns, and then reads whole rows for one page of keys.
// In a column's expression, ClickHouse 25.8 finds a tuple's elements only by number.
const searchColumns = [
  addColumns("works", [
    searchText("searchText", "ifNull(title, document)"),
    searchText("genreText", "arrayStringConcat(genres, ' ')"),
    nameIds("arrayMap(member -> member.1, characters)"),
    `terms Array(Array(UInt32)) MATERIALIZED arrayMap(member ->
       arrayMap(said -> xxHash32(concat(said.1, ' ', said.2)), member.2), characters)`,
  ]),
  addColumns("assignments", [
    nameIds("arrayPushFront(otherNames, character)"),
    "characterId UInt64 MATERIALIZED cityHash64(scope, seriesCharacter)",
  ]),
  addColumns("characters", [
    searchText("searchText", "character"),
    "characterId UInt64 MATERIALIZED cityHash64(scope, character)",
    "scopeId UInt64 MATERIALIZED cityHash64(scope)",
  ]),
  addColumns("relations", [
    "subjectId UInt64 MATERIALIZED if(document = '', cityHash64(series, subject), 0)",
    `probableKinds Map(LowCardinality(String), Float32) MATERIALIZED CAST(
       arrayMap(each -> (each.1, each.2),
         arrayFilter(each -> document = '' AND each.2 >= ${PROBABLE}, kinds)), 'Map(String, Float32)')`,
  ]),
];

/** The statements of format 1, 2, … Only ever append, and write each so that it can run twice: a crash repeats it. */
export const migrations: readonly (readonly string[])[] = [
  firstTables,
  [...namesTraitsAndCorrections, ...searchColumns],
];

/** The latest `build` of format 1 names this filling of the tables, so that a sink can tell when they were emptied. */
export const migrationsTable = `CREATE TABLE IF NOT EXISTS migrations (
  format UInt32, build UUID DEFAULT generateUUIDv4(), time DateTime64(6, 'UTC') DEFAULT now64(6)
) ENGINE = MergeTree ORDER BY format SETTINGS ${DURABLE}`;

/** The names of the tables and views that migrations create. Any others in the database are not ours. */
export const createdBy = (steps: typeof migrations, kind = "(?:TABLE|VIEW)"): string[] =>
  steps.flat().flatMap((statement) => new RegExp(`^CREATE ${kind} IF NOT EXISTS (\\w+)`).exec(statement)?.[1] ?? []);
