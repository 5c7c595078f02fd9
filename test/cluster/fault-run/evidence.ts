// What the verifier reads: topics through kcat and tables through HTTP, so that no code under test reports on itself.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { type Topic, topics } from "../../../schemas/topics.js";

/** A topic's committed records in order. A removal has no value, and an unreadable input is the string "unreadable". */
export type History = Array<{ key: string; value: any }>;

export const MODEL_OUTPUTS = ["placements", "assignments", "characters", "relationEmbeddings", "status"] as const;
const TOPICS = ["scripts", "summaries", "corrections", "extractions", "deadLetters", ...MODEL_OUTPUTS] as const;

const QUERIES = {
  works: "SELECT kind, document, revision FROM works",
  assignments: "SELECT kind, document, character, revision, persona FROM assignments",
  characters: "SELECT scope, character, appearances, persona FROM characters",
  deadLetters: "SELECT kind, document, cause FROM dead_letters",
  placements: "SELECT kind, document, scope, place FROM placements",
  corrections: "SELECT type, scope, character FROM corrections",
  relationEmbeddings: "SELECT series, subject, object, bigrams, interactions FROM relations",
};

export interface Evidence {
  topics: Record<(typeof TOPICS)[number], History>;
  tables: Record<keyof typeof QUERIES, object[]>;
  faultFree: Record<(typeof MODEL_OUTPUTS)[number], History>;
}

async function historyOf(brokers: string, prefix: string, topic: Topic<unknown>): Promise<History> {
  const args = ["-C", "-e", "-q", "-b", brokers, "-t", prefix + topic.name, "-X", "isolation.level=read_committed"];
  const { stdout } = await promisify(execFile)("kcat", [...args, "-f", "%S [%h] %k\n%s"], {
    encoding: "buffer",
    maxBuffer: 2 ** 30,
  });
  const history: History = [];
  for (let at = 0; at < stdout.length;) {
    const start = stdout.indexOf("\n", at) + 1;
    const [, size, headers, key] = /^(-?\d+) \[(.*?)\] (.*)\n$/.exec(stdout.toString("utf8", at, start))!;
    at = start + Math.max(0, Number(size));
    // A forwarded copy is no input. Whether it was made once shows in the extractions.
    if (headers) continue;
    const bytes = stdout.subarray(start, at);
    const isAvro = bytes[0] === 0xc3;
    history.push({ key: key!, value: size === "-1" ? null : isAvro ? topic.codec.decode(bytes) : "unreadable" });
  }
  return history;
}

async function rowsOf(clickhouse: string, query: string): Promise<object[]> {
  const response = await fetch(`${clickhouse}/?database=dramatis`, { method: "POST", body: `${query} FORMAT JSON` });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()).data;
}

export async function gatherEvidence(brokers: string, prefix: string, clickhouse: string) {
  const histories = TOPICS.map(async (name) => [name, await historyOf(brokers, prefix, topics[name])]);
  const tables = Object.entries(QUERIES).map(async ([name, query]) => [name, await rowsOf(clickhouse, query)]);
  return {
    topics: Object.fromEntries(await Promise.all(histories)),
    tables: Object.fromEntries(await Promise.all(tables)),
  };
}
