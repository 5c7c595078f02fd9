import type avro from "avsc";
import { chunksOf } from "../../operators/lists.js";
import type { Log } from "../../pipelines/log.js";
import { currentBytes } from "../../pipelines/snapshot.js";
import type { NamedPair } from "../../schemas/graphml.js";
import { keyOf } from "../../schemas/keys.js";
import { Refusal } from "../editorial/refusal.js";
import { jsonLines, printable, RECORDS_PER_WRITE } from "../json-lines.js";
import { type Exporter, exporters } from "./named-records.js";
import type { Export, ExportFormat } from "./outputs.js";
import type { Selection } from "./selection.js";

/** Sorted by key, so that two exports of the same state are the same text. */
async function* currentRecords(
  log: Log,
  { topic, namer, isIn, isKeyedByScope }: Exporter,
  selection?: Selection,
): AsyncIterable<object[]> {
  const prefix = selection && isKeyedByScope ? keyOf(selection.scope).slice(0, -1) : "";
  const isSelected = (key: string, value: Uint8Array) =>
    !selection || (key.startsWith(prefix) && isIn!(topic.codec.decode(value), selection));
  const [current, name] = await Promise.all([currentBytes(log, topic.name, isSelected), namer?.(log)]);
  for (const keys of chunksOf([...current.keys()].sort(), RECORDS_PER_WRITE)) {
    const records = keys.map((key) => topic.codec.decode(current.get(key)!));
    yield name ? records.map(name) : records;
  }
}

async function* asJsonLines(batches: AsyncIterable<object[]>): AsyncIterable<string> {
  for await (const records of batches) yield jsonLines(records);
}

async function* asCsv(batches: AsyncIterable<object[]>, { topic, added = [] }: Exporter): AsyncIterable<string> {
  const { csvRows } = await import("../../schemas/csv.js");
  yield csvRows([[...(topic.codec.type as avro.types.RecordType).fields.map(({ name }) => name), ...added]]);
  for await (const records of batches) yield csvRows(records.map((record) => Object.values(printable(record))));
}

/** An episode's network is of its own records, and any other of those over whole series. */
async function* asGraphml(batches: AsyncIterable<object[]>, episode: string | null): AsyncIterable<string> {
  const { toGraphml } = await import("../../schemas/graphml.js");
  const pairs: NamedPair[] = [];
  for await (const records of batches)
    pairs.push(...(records as NamedPair[]).filter(({ document }) => document === episode));
  yield toGraphml(pairs);
}

/** What cannot be exported is refused at once, before any text. */
export function exportText(
  log: Log,
  output: Export,
  format: ExportFormat,
  selection?: Selection,
): AsyncIterable<string> {
  const exporter = exporters[output];
  if (selection && !exporter.isIn) throw new Refusal(`${output} are of the whole archive, not of a series or a work`);
  if (format === "graphml" && output !== "relations") {
    throw new Refusal(`${output} is not a network. Only relations can be GraphML.`);
  }
  const batches = currentRecords(log, exporter, selection);
  if (format === "graphml") return asGraphml(batches, selection?.episode?.document ?? null);
  return format === "csv" ? asCsv(batches, exporter) : asJsonLines(batches);
}
