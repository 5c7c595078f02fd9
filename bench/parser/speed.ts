import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { total } from "../../operators/lists.js";
import { loadParser } from "../../runtime/parser-weights.js";
import { runCommand } from "../command.js";
import { type Plot, readPlots } from "../plots.js";
import { corpora, type Row } from "../row.js";
import { cpuSeconds } from "../timing.js";
import { SPACY, spacySpeed } from "./spacy.js";
import { timeExtract } from "./summaries.js";

/** spaCy would take a quarter of an hour over the film corpus, so it is timed on about this many characters. */
const SPACY_TIMED_LENGTH = 1_000_000;
/** So few that the start and the compiler's work count. */
const FEW_SUMMARIES = 2000;

function parsingSeconds(texts: string[]): number {
  const parser = loadParser();
  const before = cpuSeconds();
  for (const text of texts) parser.parse([text]);
  return cpuSeconds() - before;
}

/** Returns a maker of rows for these texts. Every rate counts the tokens as spaCy does. */
function besideSpacy(texts: string[], what: string) {
  const { tokens, tokensPerCpuSecond } = spacySpeed(
    texts,
    Math.ceil(total(texts, ({ length }) => length) / SPACY_TIMED_LENGTH),
  );
  return (feature: string, through: string, seconds: number): Row => ({
    feature,
    through,
    input: `${texts.length} ${what}, ${tokens} tokens`,
    value: Math.round(tokens / seconds),
    unit: "tokens per CPU second",
    peer: { name: SPACY, value: Math.round(tokensPerCpuSecond) },
  });
}

async function summaryRows(summaries: Plot[]): Promise<Row[]> {
  const texts = summaries.map(({ text }) => text);
  const row = besideSpacy(texts, "plot summaries");
  return [
    row("raw text to tuples", "command line", (await timeExtract(summaries, 1)).cpuSeconds),
    row("raw text to trees", "library", parsingSeconds(texts)),
  ];
}

async function scriptRow(): Promise<Row> {
  const folder = join(corpora, "startrek/TNG");
  const texts = readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8"));
  // spaCy makes a token of each run of blank lines.
  const row = besideSpacy(
    texts.map((text) => text.replace(/\s+/g, " ")),
    "transcripts",
  );
  const { cpuSeconds: seconds } = await runCommand("extract", folder, "--kind=script", "--workers=1");
  return row("raw text to tuples", "command line", seconds);
}

export default async function speedRows(): Promise<Row[]> {
  const plots = readPlots();
  const few = plots
    .filter((_, index) => index % Math.floor(plots.length / FEW_SUMMARIES) === 0)
    .slice(0, FEW_SUMMARIES);
  return [...(await summaryRows(plots)), ...(await summaryRows(few)), await scriptRow()];
}
