import type { Parser } from "../../operators/parser/sentence.js";
import { readSummary } from "../../operators/summaries/read-summary.js";
import { InputError } from "../../schemas/errors.js";
import type { Item } from "./items.js";
import { NO_CHARACTER } from "./outcomes.js";

const PRONOUN = /\b(?:[Hh](?:e|i[ms]|er)|[Ss]he)\b/g;
const PRONOUNS_THAT_SHOW_A_CHARACTER = 4;
const TRIED_LENGTH = 10_000;

let parser: Parser | undefined;

/** Says so if a summary will yield no character. Parsing is ten times the cost of the rest, so only the doubtful are tried. */
export async function noteOnCharacters(item: Item): Promise<string | undefined> {
  if (item.type !== "document" || item.kind !== "summary") return undefined;
  const { document } = item;
  const prose = readSummary(document);
  if ((prose.match(PRONOUN)?.length ?? 0) >= PRONOUNS_THAT_SHOW_A_CHARACTER) return undefined;
  const { extractDocument } = await import("../../operators/extract-document.js");
  parser ??= (await import("../parser-weights.js")).loadParser();
  try {
    const opening = { ...document, text: prose.slice(0, TRIED_LENGTH), content: null, format: null };
    return (await extractDocument(opening, "summary", parser)).characters.length > 0 ? undefined : NO_CHARACTER;
  } catch (error) {
    if (error instanceof InputError) return `it will be a dead letter: ${error.message}`;
    throw error;
  }
}
