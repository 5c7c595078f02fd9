// ClickHouse's HTTP interface, as far as @clickhouse/client uses it, in front of the real engine in chdb.
// As a process: `node --import tsx test/support/clickhouse-front.ts FOLDER [PORT] [PASSWORD]` prints its URL.
import { once } from "node:events";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import type { ClickHouseError } from "@clickhouse/client";
import { insertFromFile, openEmbedded } from "../../runtime/analytics/embedded.js";

export interface ClickHouseFront {
  url: string;
  /** Every statement so far, without its rows. */
  statements: string[];
  /** While true, connections are cut. */
  down: boolean;
  close(): Promise<void>;
}

const ESCAPES: Record<string, string> = { t: "\t", n: "\n", r: "\r" };
const refusal = { code: "516", type: "AUTHENTICATION_FAILED", message: "Authentication failed: password is incorrect" };

function parse(request: IncomingMessage) {
  const search = new URL(request.url!, "http://localhost").searchParams;
  const parameters: Record<string, string> = {};
  const settings: Record<string, string> = {};
  for (const [name, value] of search) {
    // The client has escaped each parameter, and chdb will do so again.
    if (name.startsWith("param_")) parameters[name.slice(6)] = value.replace(/\\(.)/g, (_, c) => ESCAPES[c] ?? c);
    else if (!["query", "query_id", "database"].includes(name)) settings[name] = value;
  }
  const credentials = Buffer.from(request.headers.authorization?.split(" ")[1] ?? "", "base64").toString();
  const password = credentials.slice(credentials.indexOf(":") + 1);
  return { query: search.get("query"), database: search.get("database") ?? "default", parameters, settings, password };
}

export async function startClickHouseFront(folder: string, port = 0, password = ""): Promise<ClickHouseFront> {
  const client = await openEmbedded(folder, "default");
  let last: Promise<unknown> = Promise.resolve();

  async function answer(request: IncomingMessage): Promise<Buffer> {
    const { query, database, parameters, settings, password: given } = parse(request);
    const body = await buffer(request);
    if (request.url!.startsWith("/ping")) return Buffer.from("Ok.\n");
    if (given !== password) throw refusal;
    front.statements.push(query ?? String(body));
    const result = last.then(async () => {
      await client.command({ query: `USE ${database}`, clickhouse_settings: settings });
      const avroTable = /^INSERT INTO (\w+) FORMAT Avro$/.exec(query ?? "")?.[1];
      if (avroTable) return insertFromFile(client, avroTable, "Avro", body).then(() => Buffer.alloc(0));
      const clickhouse_settings = { default_format: settings.default_format ?? "TabSeparated" };
      const statement = { query: `${query ?? ""}\n${body}`, query_params: parameters, clickhouse_settings };
      return buffer((await client.exec(statement)).stream);
    });
    last = result.catch(() => {});
    return result;
  }

  const server = createServer((request, response) => {
    if (front.down) return void request.socket.destroy();
    answer(request).then(
      (body) => response.end(body),
      ({ code, type, message }: ClickHouseError) =>
        response.writeHead(500).end(`Code: ${code}. DB::Exception: ${message}. (${type})`),
    );
  });
  // As a real server's. With Node's 5 seconds, a slow client reuses a socket just as it is closed.
  server.keepAliveTimeout = 30_000;
  await once(server.listen(port, "127.0.0.1"), "listening");
  const front: ClickHouseFront = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    statements: [],
    down: false,
    async close() {
      server.close().closeAllConnections();
      await last;
      await client.close();
    },
  };
  return front;
}

if (import.meta.filename === process.argv[1]) {
  const [folder, port, password] = process.argv.slice(2);
  console.log((await startClickHouseFront(folder!, Number(port ?? 0), password)).url);
}
