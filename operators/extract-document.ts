import { revisionOf } from "../schemas/document.js";
import type { Document, Extraction, Kind } from "../schemas/records.js";
import { appearancesOf } from "./characters/appearances.js";
import { type Coreference, resolveMentions } from "./characters/coreference/coreference.js";
import { withoutCredits } from "./characters/mentions/credits.js";
import { nameOf } from "./characters/mentions/person.js";
import { gatherTuples } from "./characters/gather-tuples.js";
import { proseOf } from "./characters/passage-prose.js";
import { EXTRACTOR_VERSION } from "./extractor-version.js";
import type { Parser, Sentence } from "./parser/sentence.js";
import { readScript } from "./scripts/read-script.js";
import type { Passage } from "./scripts/script.js";
import { readSummary } from "./summaries/read-summary.js";
import { gatherLinks } from "./ties/gather-links.js";
import { requireEnglish } from "./tuples/english.js";

type Findings = Pick<Extraction, "characters" | "links" | "ages" | "sentences" | "sentenceStarts" | "turns">;

function findingsOf(coreference: Coreference, { text: source, series }: Document): Omit<Findings, "turns"> {
  const { sentences, sentenceStarts } = gatherTuples(coreference.lines, source);
  const characters = appearancesOf(coreference, series !== null);
  return { characters, ...gatherLinks(coreference, { characters, sentences, sentenceStarts }, source) };
}

/** A document that has been read as far as the texts that must be parsed. */
export interface Unparsed<Result = Extraction> {
  texts: string[];
  /** `parsed` holds the sentences of each text. */
  finish(parsed: Sentence[][]): Result;
}

function unparsedSummary(document: Document): Unparsed<Findings> {
  const prose = readSummary(document);
  requireEnglish(prose);
  const { text, credits } = withoutCredits(prose);
  const passage: Passage = { text: document.text ?? prose, speaker: null, type: "narration", scene: 0, start: 0 };
  function finish(parsed: Sentence[][]): Findings {
    const coreference = resolveMentions([passage], parsed, { cast: document.cast, speakers: [], credits });
    return { ...findingsOf(coreference, document), turns: [] };
  }
  return { texts: [text], finish };
}

async function unparsedScript(document: Document): Promise<Unparsed<Findings>> {
  const { turns, passages } = await readScript(document);
  requireEnglish(passages.map(({ text }) => text).join("\n"));
  const labels = [...new Set(turns.map(({ speaker }) => speaker))];
  const { texts, restore } = proseOf(passages, labels);
  function finish(parsed: Sentence[][]): Findings {
    const known = { cast: document.cast, speakers: labels, credits: new Map() };
    const coreference = resolveMentions(passages, restore(parsed), known);
    return {
      ...findingsOf(coreference, document),
      turns: turns.map((turn) => ({ ...turn, speaker: nameOf(coreference.speakers.get(turn.speaker)!) })),
    };
  }
  return { texts, finish };
}

/** Throws an `InputError` with the cause when the document is empty, binary, malformed or not in English. */
export async function readUnparsed(document: Document, kind: Kind): Promise<Unparsed> {
  const { texts, finish } = kind === "script" ? await unparsedScript(document) : unparsedSummary(document);
  const { id, title, series, season, episode, released, genres } = document;
  const revision = revisionOf(document);
  return {
    texts,
    finish: (parsed) => ({
      document: id,
      kind,
      revision,
      title,
      series,
      season,
      episode,
      released,
      genres,
      extractorVersion: EXTRACTOR_VERSION,
      ...finish(parsed),
    }),
  };
}

/** Parses documents in one call, which is faster than one by one. */
export function finishAll<Result>(documents: ReadonlyArray<Unparsed<Result>>, parser: Parser): Result[] {
  const parsed = parser.parse(documents.flatMap(({ texts }) => texts));
  return documents.map(({ texts, finish }) => finish(parsed.splice(0, texts.length)));
}

/**
 * Reads one document into its characters, their tuples, the links between them and, for a script, its turns.
 * Throws an `InputError` with the cause when it is empty, binary, malformed or not in English.
 */
export async function extractDocument(document: Document, kind: Kind, parser: Parser): Promise<Extraction> {
  return finishAll([await readUnparsed(document, kind)], parser)[0]!;
}
