import { readFileSync } from "node:fs";
import { EmbeddedLog } from "../../runtime/log/embedded-log.js";
import type { Extraction } from "../../schemas/records.js";
import { topics } from "../../schemas/topics.js";
import { startCommand } from "../command.js";
import { filmsFile } from "../personas/corpus.js";
import type { Row } from "../row.js";
import { inScratchFolder } from "../scratch.js";
import { diskMegabytes } from "./footprint.js";

async function rowsAt(copies: number, extractions: Extraction[], data: string): Promise<Row[]> {
  const log = new EmbeddedLog(data);
  for (let copy = 0; copy < copies; copy++) {
    await log.append(
      extractions.map((each) => topics.extractions.message({ ...each, document: `${copy}/${each.document}` })),
    );
  }
  await log.close();
  const engine = startCommand(
    "run",
    "--until-idle",
    "--roles",
    "personas,relations,sink",
    "--encoder",
    "tiny",
    "--data",
    data,
  );
  const { cpuSeconds, peakMegabytes } = (await engine.ended).at(-1)!;
  const documents = copies * extractions.length;
  const row = { through: "embedded log", input: `${documents.toLocaleString("en-US")} extractions` };
  return [
    {
      ...row,
      feature: "personas, relations and sink",
      value: (1000 * cpuSeconds) / documents,
      unit: "CPU ms a document",
    },
    { ...row, feature: "peak memory", value: peakMegabytes, unit: "MB" },
    { ...row, feature: "disk", value: await diskMegabytes(data), unit: "MB" },
  ];
}

/** The roles that hold state, on the film corpus and on ten copies. `extract` holds none, so it is left out. */
export default async function growthRows(): Promise<Row[]> {
  const lines = readFileSync(filmsFile(), "utf8").trimEnd().split("\n");
  const extractions = lines.map((line): Extraction => JSON.parse(line));
  const once = await inScratchFolder((data) => rowsAt(1, extractions, data));
  return [...once, ...(await inScratchFolder((data) => rowsAt(10, extractions, data)))];
}
