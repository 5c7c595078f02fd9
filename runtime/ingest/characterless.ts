import { givenNames } from "../../operators/lexicon/given-names.js";
import type { Parser } from "../../operators/parser/sentence.js";
import { readSummary } from "../../operators/summaries/read-summary.js";
import { InputError } from "../../schemas/errors.js";
import type { Item } from "./items.js";
import { NO_CHARACTER } from "./outcomes.js";

const PRONOUN_OR_NAME = /\b(?:([Hh](?:e|i[ms]|er)|[Ss]he)\b|[A-Z][a-z]+)/g;
/** A pronoun counts one and a given name two. Of film plots that reach this, one in a thousand has no character. */
const SIGNS_OF_A_CHARACTER = 4;
const TRIED_LENGTH = 10_000;

let parser: Parser | undefined;

function showsCharacters(text: string): boolean {
  let signs = 0;
  // Given names alone may be actors' or places', or stand in a text that is not English.
  let hasPronoun = false;
  for (const [word, pronoun] of text.matchAll(PRONOUN_OR_NAME)) {
    signs += pronoun ? 1 : givenNames.has(word.toLowerCase()) ? 2 : 0;
    hasPronoun ||= pronoun !== undefined;
    if (hasPronoun && signs >= SIGNS_OF_A_CHARACTER) return true;
  }
  return false;
}

/** Says so if a summary will yield no character. Parsing is far slower than ingesting, so only the doubtful are tried. */
export async function noteOnCharacters(item: Item): Promise<string | undefined> {
  if (item.type !== "document" || item.kind !== "summary") return undefined;
  const { document } = item;
  if (showsCharacters(document.text ?? "")) return undefined;
  const { extractDocument } = await import("../../operators/extract-document.js");
  parser ??= (await import("../parser-weights.js")).loadParser();
  try {
    const opening = { ...document, text: readSummary(document).slice(0, TRIED_LENGTH), content: null, format: null };
    return (await extractDocument(opening, "summary", parser)).characters.length > 0 ? undefined : NO_CHARACTER;
  } catch (error) {
    if (error instanceof InputError) return `it will be a dead letter: ${error.message}`;
    throw error;
  }
}
