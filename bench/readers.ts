import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { total } from "../operators/lists.js";
import { packageFile } from "../runtime/package-files.js";
import { corpora, type Row } from "./row.js";
import { inScratchFolder } from "./scratch.js";

/** A small and a large file of each format. */
const FILES = {
  transcript: ["transcript-mixedcase/bigbang-6_10.txt", "../plays/modern/george-bernard-shaw_major-barbara.txt"],
  screenplay: ["screenplay-txt/american_psycho.txt", "screenplay-txt/stuntman_the.txt"],
  Fountain: ["fountain/Brick-and-Steel.fountain", "fountain/Big-Fish.fountain"],
  "Final Draft": ["fdx/Brick-and-Steel.fdx", "fdx/Big-Fish.fdx"],
  PDF: ["pdf/Brick-and-Steel.pdf", "pdf/Big-Fish.pdf"],
  subtitles: ["vtt/ableplayer-itaccess_captions_en.vtt", "srt/inception-english_subtitle.srt"],
  CSV: ["csv/meld-friends-dev_sent_emo.csv", "csv/southpark-Season-1.csv"],
  TEI: ["tei/shake-the-tempest.xml", "tei/shake-hamlet.xml"],
};

/** By the shell's clock, which also counts the process that unpacks PDFs. */
function cpuSecondsOf(...args: string[]): number {
  const command = [process.execPath, packageFile("dist/runtime/cli/main.js"), ...args];
  const timed = ["-c", 'TIMEFORMAT="%U %S"; time "$@" 2>&1', "bash", ...command];
  const { status, stdout, stderr } = spawnSync("bash", timed, { encoding: "utf8" });
  if (status !== 0) throw new Error(`dramatis ${args.join(" ")} ended with ${status}:\n${stdout}`);
  return total(stderr.split(" "), Number);
}

/** Runs `ingest` on one new data folder, once for each feature. Start-up is included. */
const ingestRows = (features: string[], input: string, path: string, ...flags: string[]) =>
  inScratchFolder(async (data) => {
    const rows: Row[] = [];
    for (const feature of features) {
      const value = cpuSecondsOf("ingest", join(corpora, path), ...flags, "--data", data);
      rows.push({ feature, through: "command line", input, value, unit: "CPU s" });
    }
    return rows;
  });

export default async function readers(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [format, files] of Object.entries(FILES)) {
    for (const path of files.map((file) => join("formats", file))) {
      const input = `${basename(path)}, ${Math.round(statSync(join(corpora, path)).size / 1000)} kB`;
      rows.push(...(await ingestRows([`ingest ${format}`], input, path)));
    }
  }
  const twice = ["ingest", "ingest again, unchanged"];
  return [
    ...rows,
    ...(await ingestRows(twice, "176 episodes", "startrek/TNG", "--series", "TNG")),
    ...(await ingestRows(twice, "23,744 summaries", "cmu")),
  ];
}
