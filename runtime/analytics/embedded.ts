import { mkdirSync, writeFileSync } from "node:fs";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type ClickHouseClient,
  type ClickHouseClientConfigOptions,
  type ClickHouseSettings,
  createClient,
} from "@clickhouse/client";
import { InputError, messageOf } from "../../schemas/errors.js";
import { fillParameters } from "../../schemas/tables/parameters.js";

const MiB = 1 << 20;

/**
 * Left alone, chdb sizes itself for the whole machine. Its overall cap is of no use here, because that counts all the
 * memory of the process, so each of its parts has its own.
 */
const ENGINE_LIMITS = {
  merges_mutations_memory_usage_soft_limit: 128 * MiB,
  mark_cache_size: 32 * MiB,
  primary_index_cache_size: 32 * MiB,
  index_mark_cache_size: 8 * MiB,
  query_condition_cache_size: 8 * MiB,
  background_pool_size: 2,
  // MergeTree refuses a pool with room for fewer than 25 tasks.
  background_merges_mutations_concurrency_ratio: 16,
  background_schedule_pool_size: 4,
  max_thread_pool_free_size: 16,
};

/**
 * A merge of one column at a time takes half the CPU, and needs buffers for few files. No query here gains from
 * statistics, which every insert and merge would work out for each column. To read one row is to decompress a block
 * of each column, so blocks are small. Only a file can give these.
 */
const MERGE_TREE_SETTINGS = `<clickhouse><merge_tree>
  <vertical_merge_algorithm_min_rows_to_activate>4096</vertical_merge_algorithm_min_rows_to_activate>
  <min_compress_block_size>4096</min_compress_block_size>
  <max_compress_block_size>131072</max_compress_block_size>
  <compact_parts_max_bytes_to_buffer>${8 * MiB}</compact_parts_max_bytes_to_buffer>
  <auto_statistics_types></auto_statistics_types>
</merge_tree></clickhouse>`;

const QUERY_LIMITS: ClickHouseSettings = {
  max_threads: 2,
  max_memory_usage: String(768 * MiB),
  max_query_size: String(16 * MiB),
  // Handing each read to another thread, looking for ranges that need no merge, and filtering the rows of a join
  // before it all cost more here than they save.
  local_filesystem_read_method: "pread",
  split_parts_ranges_into_intersecting_and_non_intersecting_final: 0,
  enable_join_runtime_filters: 0,
  input_format_parallel_parsing: 0,
  output_format_parallel_formatting: 0,
  // Compiling an expression takes longer than any of these queries, and loads LLVM.
  compile_expressions: 0,
  compile_aggregate_expressions: 0,
  compile_sort_description: 0,
};

export const analyticsFolder = (data: string): string => join(data, "analytics");

/**
 * A connection to ClickHouse inside this process. All connections of a process share one engine on one folder, and
 * their statements run on other threads than the event loop.
 */
export async function openEmbedded(
  data: string,
  database: string,
  settings: ClickHouseSettings = {},
): Promise<ClickHouseClient> {
  const [{ Session }, { createChdbConnection }] = await Promise.all([import("chdb"), import("chdb/connection")]);
  const path = analyticsFolder(data);
  mkdirSync(path, { recursive: true });
  let client: ClickHouseClient;
  try {
    // The bridge takes no arguments for the engine, so a session starts it first.
    const options = { ...ENGINE_LIMITS, "config-file": join(path, "engine.xml") };
    writeFileSync(options["config-file"], MERGE_TREE_SETTINGS);
    const connectionArgs = Object.entries(options).map(([name, value]) => `--${name}=${value}`);
    const starter = new Session(path, { connectionArgs });
    // chdb declares its connection with an older copy of the client's types.
    client = createClient({ connection: createChdbConnection({ path }) } as ClickHouseClientConfigOptions);
    starter.close();
  } catch (error) {
    throw new InputError(`${path} cannot be opened: ${messageOf(error)}`);
  }
  const query = `CREATE DATABASE IF NOT EXISTS ${database}; USE ${database}`;
  await client.command({ query, clickhouse_settings: { ...QUERY_LIMITS, ...settings } });
  return client;
}

/**
 * The query with its parameters filled in. chdb keeps parameters in one place for the whole process, so it runs only
 * one query that has any at a time. Each value is written in hexadecimal, where nothing can end its literal.
 */
export const withValues = (query: string, parameters: Record<string, unknown> = {}): string =>
  fillParameters(query, parameters, (value) => `x'${Buffer.from(String(value)).toString("hex")}'`);

/**
 * By way of `file()`. chdb takes only text in a statement, and for any other insert, even from `INFILE`, it takes
 * whatever waits on the program's standard input for more rows.
 */
export async function insertFromFile(
  client: ClickHouseClient,
  table: string,
  format: string,
  rows: string | Buffer,
): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "dramatis-insert-"));
  try {
    const path = join(folder, "rows");
    await writeFile(path, rows);
    const quoted = `'${path.replace(/['\\]/g, "\\$&")}'`;
    // Readers merge away replaced rows anyway. To do so here would copy every row once more.
    const settings =
      "optimize_on_insert = 0, max_threads = 1, use_structure_from_insertion_table_in_table_functions = 1";
    await client.command({
      query: `INSERT INTO ${table} SELECT * FROM file(${quoted}, ${format}) SETTINGS ${settings}`,
    });
  } finally {
    await rm(folder, { recursive: true });
  }
}
