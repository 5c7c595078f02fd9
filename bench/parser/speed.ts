import { loadParser } from "../../runtime/parser-weights.js";
import type { Row } from "../row.js";
import { cpuSeconds } from "../timing.js";
import { SPACY, spacySpeed } from "./spacy.js";
import { readSummaries, timeExtract } from "./summaries.js";

/** spaCy would take minutes over them all. */
const SPACY_TIMES_ONE_IN = 12;

function parsingSeconds(texts: string[]): number {
  const parser = loadParser();
  const before = cpuSeconds();
  for (const text of texts) parser.parse([text]);
  return cpuSeconds() - before;
}

/** Every rate counts the tokens as spaCy does. */
export default async function speedRows(): Promise<Row[]> {
  const summaries = readSummaries();
  const texts = summaries.map(({ text }) => text);
  const { tokens, tokensPerCpuSecond } = spacySpeed(texts, SPACY_TIMES_ONE_IN);
  const row = (feature: string, through: string, seconds: number): Row => ({
    feature,
    through,
    input: `${summaries.length} plot summaries, ${tokens} tokens`,
    value: Math.round(tokens / seconds),
    unit: "tokens per CPU second",
    peer: { name: SPACY, value: Math.round(tokensPerCpuSecond) },
  });
  return [
    row("raw text to tuples", "command line", (await timeExtract(summaries, 1)).cpuSeconds),
    row("raw text to trees", "library", parsingSeconds(texts)),
  ];
}
