// DRAMATIS_BENCH_ARCHIVE names a data folder to copy, which saves building one from the corpora.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { runCommand } from "../command.js";
import { corpora, type Row } from "../row.js";
import { inScratchFolder } from "../scratch.js";

export const ARCHIVE = "the film corpus and eleven series";

async function build(data: string): Promise<void> {
  await runCommand("ingest", join(corpora, "cmu"), "--data", data);
  await runCommand("ingest", join(corpora, "crowd", "shows"), "--data", data);
  for (const series of ["TNG", "DS9"]) {
    await runCommand("ingest", join(corpora, "startrek", series), "--series", series, "--data", data);
  }
  await runCommand("run", "--until-idle", "--port", "0", "--data", data);
}

/** Takes the measures in turn, on one data folder that holds the film corpus and eleven series. */
export const inArchive = (...measures: Array<(data: string) => Promise<Row[]>>): Promise<Row[]> =>
  inScratchFolder(async (data) => {
    const ready = process.env.DRAMATIS_BENCH_ARCHIVE;
    if (ready) cpSync(ready, data, { recursive: true });
    else await build(data);
    const rows: Row[] = [];
    for (const measure of measures) rows.push(...(await measure(data)));
    return rows;
  });
