import { join } from "node:path";
import type { Log } from "../../pipelines/log.js";
import { EmbeddedLog } from "../../runtime/log/embedded-log.js";
import type { Assignment, RelationEmbedding } from "../../schemas/records.js";
import { runCommand, startCommand, untilLagIsAtMost } from "../command.js";
import { corpora, type Row } from "../row.js";
import { inScratchFolder } from "../scratch.js";
import { secondsOf } from "../timing.js";
import { diskMegabytes, peakMemory } from "./footprint.js";
import { commandMs, dramatis } from "./start-up.js";
import { probe } from "./watching.js";

const ENGINE = ["run", "--port", "0"];

const row = (feature: string, value: number, unit: string): Row => ({
  feature,
  through: "command line, embedded log",
  input: "the film corpus and TNG",
  value,
  unit,
});

async function firstRun(data: string): Promise<Row[]> {
  const films = await runCommand("ingest", join(corpora, "cmu"), "--data", data);
  const episodes = await runCommand("ingest", join(corpora, "startrek/TNG"), "--series", "TNG", "--data", data);
  const engine = startCommand(...ENGINE, "--until-idle", "--data", data);
  const [seconds, peak] = await Promise.all([secondsOf(() => engine.ended), peakMemory(engine)]);
  return [
    row("ingest", films.seconds + episodes.seconds, "s"),
    row("run --until-idle", seconds, "s"),
    row("its peak memory, the trainer's included", peak.own, "MB"),
    row("the data folder", await diskMegabytes(data), "MB"),
  ];
}

async function outputs(data: string): Promise<Row[]> {
  const exported = <Value>(output: string, ...flags: string[]): Value[] =>
    String(dramatis("export", output, ...flags, "--data", data))
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  const isPicardToData = ({ subject, object, document }: RelationEmbedding) =>
    document === null && /picard$/i.test(subject) && /^data$/i.test(object);
  const rows = [
    row("dead letters", exported("dead-letters").length, ""),
    row(
      "appearances with a persona",
      exported<Assignment>("assignments").filter(({ persona }) => persona !== null).length,
      "",
    ),
    row(
      "bigrams in the vector of (Picard, Data)",
      exported<RelationEmbedding>("relations", "--series", "TNG").find(isPicardToData)?.bigrams ?? 0,
      "",
    ),
    row("status", await commandMs("status", "--data", data), "ms"),
  ];
  for (const flags of ["assignments", "assignments --format csv", "relations", "relations --format graphml"]) {
    rows.push(
      row(`export ${flags}`, await secondsOf(() => dramatis("export", ...flags.split(" "), "--data", data)), "s"),
    );
  }
  return rows;
}

async function restartAndRemove(data: string, log: Log): Promise<Row[]> {
  const { ended, stop } = startCommand(...ENGINE, "--data", data);
  const summary = probe(log, ended);
  const removal = (gone: () => Promise<void>, ...args: string[]) =>
    secondsOf(() => runCommand("remove", ...args, "--data", data).then(gone));
  const answered = () => untilLagIsAtMost(log, "relations", 0, ended);
  try {
    return [
      row("restart, until a new summary has its personas", await secondsOf(summary.add), "s"),
      row("remove a summary, until its personas are gone", await removal(summary.gone, "probe"), "s"),
      row("remove 176 episodes, until relations has answered", await removal(answered, "--series", "TNG"), "s"),
    ];
  } finally {
    stop();
    await ended;
  }
}

export default (): Promise<Row[]> =>
  inScratchFolder(async (data) => {
    const rows = [...(await firstRun(data)), ...(await outputs(data))];
    const log = new EmbeddedLog(data);
    return [...rows, ...(await restartAndRemove(data, log).finally(() => log.close()))];
  });
