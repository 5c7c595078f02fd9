// Looks for input that crashes a reader, or whose time grows faster than its size.
//   npx tsx bench/readers/growth.ts [ROUNDS] [SEED]
import fc from "fast-check";
import { readScript } from "../../operators/scripts/read-script.js";
import { readSummary } from "../../operators/summaries/read-summary.js";
import { toDocument } from "../../schemas/document.js";
import { cpuSeconds } from "../timing.js";
import { InputError } from "../../schemas/errors.js";

const CUE = "1\n00:00:01,000 --> 00:00:02,000\n";

/** For each format, what stands before and after the repeated part. */
const FRAMES: Record<string, [string, string]> = {
  text: ["", ""],
  transcript: ["ANA: Go.\nBO: No.\nANA: ", "\nBO: Yes."],
  screenplay: ["INT. YARD\n\nRain.\n\n\t\tANA\n\t", "\n\n\t\tBO\n\tNo."],
  fountain: ["Title: A\n\nANA\n", "\n\nBO\nNo."],
  srt: [`${CUE}ANA: `, ""],
  vtt: ["WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ana>", ""],
  csv: ["speaker,line\nAna,", ""],
  tsv: ["speaker\tline\nAna\t", ""],
  tei: ["<TEI><sp><speaker>A</speaker>", "</sp></TEI>"],
  fdx: ['<FinalDraft><Content><Paragraph Type="Character"><Text>', "</Text></Paragraph></Content></FinalDraft>"],
  flush: ["INT. YARD\nANA\nGo.\nBO\nNo.\nANA\n", "\nBO\nYes."],
  html: ["<html><p>ANA: Go.", "</p></html>"],
  ass: ["[Events]\nFormat: Start, End, Name, Text\nDialogue: 0:00:01.00,0:00:02.00,Ana,", ""],
  ttml: ['<tt><body><p begin="1s" end="2s" agent="Ana">', "</p></body></tt>"],
  summary: ["Ana ", ""],
  markdown: ["Ana ", ""],
};

const MARKS = " \t\n()[]{}<>:;,.\"'*_-@^#&|/\\1aA";
const WORDS =
  "\n\n|ANA|ANA: |word |\n\t\tANA\n|(MORE)|INT. |/*|[[|{{|<v A>|<l/>|<ref|&amp;|'''|0:01 |[Ana] |ANA. |♪|CAST\n|(I go.)|Rain falls.    ANA: Go.\n|go    on\n";
const PIECES = [...MARKS, ...WORDS.split("|"), CUE];
const SMALL = 10_000;
const FACTOR = 4;
/** Times below this are noise. */
const LEAST_MS = 20;

async function cpuMs(format: string, unit: string, size: number): Promise<number> {
  const [before, after] = FRAMES[format]!;
  const text = before + unit.repeat(Math.ceil(size / unit.length)) + after;
  const document = toDocument({
    id: "fuzz",
    text,
    format: format === "summary" ? null : format === "flush" ? "screenplay" : format,
  });
  const began = cpuSeconds();
  try {
    await (format === "summary" || format === "markdown" ? readSummary(document) : readScript(document));
  } catch (error) {
    if (!(error instanceof InputError))
      throw new Error(`${format} crashed on ${JSON.stringify(unit)}`, { cause: error });
  }
  return 1000 * (cpuSeconds() - began);
}

/** Four times the input may take up to ten times as long, where quadratic time would take sixteen. */
async function growsTooFast(format: string, unit: string): Promise<boolean> {
  for (let attempt = 0; attempt < 3; attempt++) {
    const large = await cpuMs(format, unit, FACTOR * SMALL);
    if (large < LEAST_MS || large < 10 * (await cpuMs(format, unit, SMALL))) return false;
  }
  return true;
}

const [rounds = 100, seed = 1] = process.argv.slice(2).map(Number);
const mixtures = fc.sample(fc.array(fc.constantFrom(...PIECES), { minLength: 2, maxLength: 5 }), {
  numRuns: rounds,
  seed,
});
const units = [...PIECES, ...mixtures.map((pieces) => pieces.join(""))];
let faults = 0;
for (const format of Object.keys(FRAMES)) {
  for (const unit of units) {
    if (!(await growsTooFast(format, unit))) continue;
    faults++;
    console.log(`${format} is too slow on repeats of ${JSON.stringify(unit)}`);
  }
}
console.log(`${units.length * Object.keys(FRAMES).length} inputs, ${faults} too slow`);
process.exitCode = faults > 0 ? 1 : 0;
