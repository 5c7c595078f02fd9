import { Readable } from "node:stream";
import { finished } from "node:stream/promises";
import { type ClickHouseClient, type ClickHouseSettings, ClickHouseLogLevel, createClient } from "@clickhouse/client";
import { InputError, messageOf } from "../../schemas/errors.js";
import type { Settings } from "../settings/schema.js";
import { analyticsFolder, insertFromFile, openEmbedded, withValues } from "./embedded.js";
import { Connections } from "./connections.js";
import { holdFolder, whenFree } from "./folder-lock.js";

export type DatabaseSettings = Pick<
  Settings,
  "data" | "clickhouse" | "clickhouseDatabase" | "clickhouseUser" | "clickhousePassword"
>;

/** Spelled out because their defaults differ between releases of ClickHouse. */
const SESSION_SETTINGS: ClickHouseSettings = {
  async_insert: 0,
  input_format_skip_unknown_fields: 1,
  input_format_avro_allow_missing_fields: 1,
  input_format_null_as_default: 1,
  input_format_json_ignore_unknown_keys_in_named_tuple: 1,
  output_format_json_quote_64bit_integers: 0,
  date_time_output_format: "iso",
};

/** As many as the client keeps sockets. */
const SERVER_CONNECTIONS = 10;

const REFUSALS = new Set(["AUTHENTICATION_FAILED", "REQUIRED_PASSWORD", "ACCESS_DENIED", "READONLY"]);

/** ClickHouse's name for a failure, such as UNKNOWN_TABLE. */
export const errorTypeOf = (error: unknown): string => (error as { type?: string }).type ?? "";

/** A failure of ClickHouse or of the way to it, which may pass. */
export class Unavailable extends Error {
  override name = "Unavailable";
}

/** One database, in the data folder or on a server. */
export class Database {
  private constructor(
    private readonly connections: Connections,
    private readonly settings: DatabaseSettings,
    private readonly release?: () => void,
  ) {}

  /** Makes no request to a server, which may be down. The embedded ClickHouse runs this many statements at a time. */
  static open(settings: DatabaseSettings, concurrency = 1): Promise<Database> {
    return whenFree(() => Database.openAtOnce(settings, concurrency));
  }

  /** Fails if another process holds the data folder's ClickHouse. */
  static async openAtOnce(settings: DatabaseSettings, concurrency = 1): Promise<Database> {
    const { clickhouse, clickhouseDatabase, data } = settings;
    if (clickhouse)
      return new Database(
        new Connections(Array(SERVER_CONNECTIONS).fill(connect(settings, clickhouseDatabase))),
        settings,
      );
    const release = holdFolder(analyticsFolder(data));
    try {
      const clients = [];
      while (clients.length < concurrency) clients.push(await openEmbedded(data, clickhouseDatabase, SESSION_SETTINGS));
      return new Database(new Connections(clients), settings, release);
    } catch (error) {
      release();
      throw error;
    }
  }

  get name(): string {
    const { clickhouse, clickhouseDatabase, data } = this.settings;
    return clickhouse ? `ClickHouse at ${new URL(clickhouse).origin} (${clickhouseDatabase})` : `ClickHouse in ${data}`;
  }

  /** Values go in as `{name:Type}` parameters, never as part of the SQL. */
  select<Row>(query: string, parameters?: Record<string, unknown>): Promise<Row[]> {
    return this.request(async (client) => {
      const statement = this.settings.clickhouse
        ? { query, query_params: parameters }
        : { query: withValues(query, parameters) };
      return (await client.query({ ...statement, format: "JSONEachRow" })).json<Row>();
    });
  }

  async execute(query: string): Promise<void> {
    await this.request((client) => client.command({ query }));
  }

  insert(table: string, jsonLines: string[]): Promise<void> {
    return this.upload(table, "JSONEachRow", jsonLines.join("\n"));
  }

  insertAvro(table: string, file: Buffer): Promise<void> {
    return this.upload(table, "Avro", file);
  }

  /** A server refuses every request that names a missing database, even the one that would create it. */
  create(): Promise<void> {
    return this.request(async () => {
      const client = connect(this.settings, "system");
      const query = `CREATE DATABASE IF NOT EXISTS ${this.settings.clickhouseDatabase}`;
      await client.command({ query }).finally(() => client.close());
    });
  }

  close(): Promise<void> {
    return this.connections.close().finally(this.release);
  }

  private upload(table: string, format: string, rows: string | Buffer): Promise<void> {
    return this.request(async (client) => {
      if (!this.settings.clickhouse) return insertFromFile(client, table, format, rows);
      const values = Readable.from([rows], { objectMode: false });
      const { stream } = await client.exec({ query: `INSERT INTO ${table} FORMAT ${format}`, values });
      await finished(stream.resume());
    });
  }

  private request<Result>(send: (client: ClickHouseClient) => Promise<Result>): Promise<Result> {
    return this.connections.use(send).catch((error: unknown) => Promise.reject(this.explain(error)));
  }

  private explain(error: unknown): Error {
    // The rest of a message may quote a whole batch of rows.
    const cause = (messageOf(error) || String((error as { code?: string }).code)).split("\n")[0]!.slice(0, 300);
    if (!REFUSALS.has(errorTypeOf(error))) return new Unavailable(`${this.name}: ${cause}`, { cause: error });
    return new InputError(
      `${this.name} refused the user ${this.settings.clickhouseUser}: ${cause}\n` +
        "Check --clickhouse-user and DRAMATIS_CLICKHOUSE_PASSWORD.",
    );
  }
}

const connect = (settings: DatabaseSettings, database: string) =>
  createClient({
    url: new URL(settings.clickhouse!).origin,
    pathname: new URL(settings.clickhouse!).pathname,
    database,
    username: settings.clickhouseUser,
    password: settings.clickhousePassword,
    application: "dramatis",
    clickhouse_settings: SESSION_SETTINGS,
    log: { level: ClickHouseLogLevel.OFF },
  });
