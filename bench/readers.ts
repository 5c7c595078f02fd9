import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { readScript } from "../operators/scripts/read-script.js";
import { packageFile } from "../runtime/package-files.js";
import { toDocument } from "../schemas/document.js";
import { corpora, type Row } from "./row.js";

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
const REPEATS = 5;

async function medianMs(work: () => Promise<unknown>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < REPEATS; run++) {
    const began = performance.now();
    await work();
    times.push(performance.now() - began);
  }
  return times.sort((a, b) => a - b)[REPEATS >> 1]!;
}

async function readingRow(format: string, file: string): Promise<Row> {
  const content = readFileSync(join(corpora, "formats", file));
  const document = toDocument({ id: file, content, format: extname(file).slice(1) });
  const input = `${basename(file)}, ${Math.round(content.length / 1000)} kB`;
  const value = await medianMs(() => readScript(document));
  return { feature: `read ${format}`, through: "library", input, value, unit: "ms" };
}

function ingestRows(input: string, path: string, ...flags: string[]): Row[] {
  const data = mkdtempSync(join(tmpdir(), "dramatis-bench-"));
  const command = [packageFile("dist/runtime/cli/main.js"), "ingest", join(corpora, path), ...flags, "--data", data];
  try {
    return ["ingest", "ingest again, unchanged"].map((feature) => {
      const began = performance.now();
      execFileSync(process.execPath, command, { stdio: "ignore" });
      return { feature, through: "command line", input, value: (performance.now() - began) / 1000, unit: "s" };
    });
  } finally {
    rmSync(data, { recursive: true });
  }
}

export default async function readers(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const [format, files] of Object.entries(FILES)) {
    for (const file of files) rows.push(await readingRow(format, file));
  }
  return [
    ...rows,
    ...ingestRows("one episode", "startrek/DS9/200403.txt", "--series", "DS9"),
    ...ingestRows("176 episodes", "startrek/TNG", "--series", "TNG"),
    ...ingestRows("23,744 summaries", "cmu"),
  ];
}
