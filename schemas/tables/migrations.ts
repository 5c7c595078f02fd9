import { characterIdOf, indexStatements, nameIdOf, WORK_ID } from "./indexes.js";
import { DURABLE, streamed } from "./settings.js";

// A replay cuts batches differently, so nothing here relies on ClickHouse's deduplication of inserts. A row's key is
// its record's key, its version is the record's offset, and a tombstone is a row marked deleted.

const latest = (name: string) => `SELECT * EXCEPT (version, deleted) FROM ${name}_versions FINAL`;

/** Replaced rows stay until a merge, so the sink writes to `NAME_versions` and readers use the view `NAME`. */
const versioned = (name: string, key: string, columns: string, settings = "index_granularity = 2048") => [
  `CREATE TABLE IF NOT EXISTS ${name}_versions (${columns}, time DateTime64(3, 'UTC'), version UInt64, deleted UInt8)
   ENGINE = ReplacingMergeTree(version, deleted) ORDER BY (${key}) SETTINGS ${streamed()}, ${settings}`,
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
   TTL toDateTime(time) + INTERVAL 30 DAY SETTINGS ${streamed()}`,
  "CREATE VIEW IF NOT EXISTS metrics AS SELECT role, name, time, value FROM metrics_versions FINAL",
  `CREATE TABLE IF NOT EXISTS checkpoints (build UUID, position Map(String, UInt64), currentAt UInt64, version UInt64)
   ENGINE = ReplacingMergeTree(version) ORDER BY build SETTINGS ${streamed()}`,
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

/** Works, each where its placement says if it has one. Every view or subquery inside would add to each query's planning. */
const placed = (table: string) => `
  SELECT own.* EXCEPT (scope, series, place, version, deleted),
    if(placed.scope = '', own.scope, placed.scope) AS scope,
    if(placed.scope = '', own.series, placed.series) AS series,
    if(placed.scope = '', own.place, placed.place) AS place,
    placed.corrections AS corrections
  FROM ${table} AS own FINAL
  LEFT ANY JOIN placements_versions AS placed FINAL ON own.kind = placed.kind AND own.document = placed.document`;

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
  ...widened("works", ["extractorVersion Int32 DEFAULT 1"], placed("works_versions")),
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

const characterId = (key: string) =>
  `characterId UInt64 MATERIALIZED ${characterIdOf("cityHash64(scope)", `cityHash64(${key})`)}`;

/** For searching by name, and for reading the rows that an index has found. */
const searchColumns = [
  addColumns("works", [
    searchText("searchText", "ifNull(title, document)"),
    `workId UInt64 MATERIALIZED ${WORK_ID}`,
    searchText("genreText", "arrayStringConcat(genres, ' ')"),
  ]),
  addColumns("assignments", [
    `nameIds Array(UInt64) MATERIALIZED arrayMap(name -> ${nameIdOf("name")}, arrayPushFront(otherNames, character))`,
    characterId("seriesCharacter"),
    "appearanceId UInt64 MATERIALIZED cityHash64(toString(kind), document, character)",
  ]),
  addColumns("characters", [
    searchText("searchText", "character"),
    characterId("character"),
    "scopeId UInt64 MATERIALIZED cityHash64(scope)",
  ]),
  addColumns("relations", [
    "coupleId UInt64 MATERIALIZED if(document = '', cityHash64(series, least(subject, object), greatest(subject, object)), 0)",
  ]),
];

/** As `works`, without their contents, and several times as quick. */
const headings = `CREATE VIEW IF NOT EXISTS headings AS ${placed("work_index")}`;

/** The statements of format 1, 2, … Only ever append, and write each so that it can run twice: a crash repeats it. */
export const migrations: readonly (readonly string[])[] = [
  firstTables,
  [...namesTraitsAndCorrections, ...searchColumns, ...indexStatements, headings],
];

/** The latest `build` of format 1 names this filling of the tables, so that a sink can tell when they were emptied. */
export const migrationsTable = `CREATE TABLE IF NOT EXISTS migrations (
  format UInt32, build UUID DEFAULT generateUUIDv4(), time DateTime64(6, 'UTC') DEFAULT now64(6)
) ENGINE = MergeTree ORDER BY format SETTINGS ${DURABLE}`;

/** The names of the tables and views that migrations create. Any others in the database are not ours. */
export const createdBy = (steps: typeof migrations, kind = "(?:TABLE|VIEW|MATERIALIZED VIEW)"): string[] =>
  steps.flat().flatMap((statement) => new RegExp(`^CREATE ${kind} IF NOT EXISTS (\\w+)`).exec(statement)?.[1] ?? []);
