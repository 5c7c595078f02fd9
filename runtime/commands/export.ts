import type avro from "avsc";
import { chunksOf } from "../../operators/lists.js";
import type { Log } from "../../pipelines/log.js";
import { currentBytes, currentValues } from "../../pipelines/snapshot.js";
import { InputError } from "../../schemas/errors.js";
import { type Topic, topics } from "../../schemas/topics.js";
import { jsonLines, printable, RECORDS_PER_WRITE } from "../json-lines.js";

const EXPORTS = {
  assignments: topics.assignments,
  characters: topics.characters,
  profiles: topics.profiles,
  relations: topics.relationEmbeddings,
  archetypes: topics.relationArchetypes,
  "dead-letters": topics.deadLetters,
};

export type Export = keyof typeof EXPORTS;

export type ExportFormat = "jsonl" | "csv" | "graphml";

/** Sorted by key, so that two exports of the same state are the same text. */
async function* currentRecords(log: Log, topic: Topic<object>): AsyncIterable<object[]> {
  const current = await currentBytes(log, topic.name);
  for (const keys of chunksOf([...current.keys()].sort(), RECORDS_PER_WRITE)) {
    yield keys.map((key) => topic.codec.decode(current.get(key)!));
  }
}

async function* csvText(log: Log, topic: Topic<object>): AsyncIterable<string> {
  const { csvRows } = await import("../../schemas/csv.js");
  yield csvRows([(topic.codec.type as avro.types.RecordType).fields.map(({ name }) => name)]);
  for await (const records of currentRecords(log, topic))
    yield csvRows(records.map((record) => Object.values(printable(record))));
}

export async function* exportText(log: Log, output: Export, format: ExportFormat): AsyncIterable<string> {
  if (format === "graphml") {
    if (output !== "relations") throw new InputError(`${output} is not a network. Only relations can be GraphML.`);
    const { toGraphml } = await import("../../schemas/graphml.js");
    yield toGraphml(await currentValues(log, topics.relationEmbeddings));
  } else if (format === "csv") {
    yield* csvText(log, EXPORTS[output]);
  } else {
    for await (const records of currentRecords(log, EXPORTS[output])) yield jsonLines(records);
  }
}
