import { revisionOf } from "../schemas/document.js";
import type { Document, Extraction, Kind } from "../schemas/records.js";
import { appearancesOf } from "./characters/appearances.js";
import { type Coreference, resolveMentions } from "./characters/coreference/coreference.js";
import { withoutCredits } from "./characters/mentions/credits.js";
import { nameOf } from "./characters/mentions/person.js";
import { gatherTuples } from "./characters/gather-tuples.js";
import { parsePassages } from "./characters/parse-passages.js";
import { EXTRACTOR_VERSION } from "./extractor-version.js";
import type { Parser } from "./parser/sentence.js";
import { readScript } from "./scripts/read-script.js";
import type { Passage } from "./scripts/script.js";
import { readSummary } from "./summaries/read-summary.js";
import { gatherLinks } from "./ties/gather-links.js";
import { requireEnglish } from "./tuples/english.js";

type Findings = Pick<Extraction, "characters" | "links" | "ages" | "sentences" | "sentenceStarts" | "turns">;

function findingsOf(coreference: Coreference, { text: source, series }: Document): Omit<Findings, "turns"> {
  const found = { ...gatherTuples(coreference.lines, source), characters: appearancesOf(coreference, series !== null) };
  return { ...found, ...gatherLinks(coreference, found, source) };
}

function extractSummary(document: Document, parser: Parser): Findings {
  const prose = readSummary(document);
  requireEnglish(prose);
  const { text, credits } = withoutCredits(prose);
  const passage: Passage = { text: document.text ?? prose, speaker: null, type: "narration", scene: 0, start: 0 };
  const coreference = resolveMentions([passage], parser.parse([text]), {
    cast: document.cast,
    speakers: [],
    credits,
  });
  return { ...findingsOf(coreference, document), turns: [] };
}

async function extractScript(document: Document, parser: Parser): Promise<Findings> {
  const { turns, passages } = await readScript(document);
  requireEnglish(passages.map(({ text }) => text).join("\n"));
  const labels = [...new Set(turns.map(({ speaker }) => speaker))];
  const coreference = resolveMentions(passages, parsePassages(passages, labels, parser), {
    cast: document.cast,
    speakers: labels,
    credits: new Map(),
  });
  return {
    ...findingsOf(coreference, document),
    turns: turns.map((turn) => ({ ...turn, speaker: nameOf(coreference.speakers.get(turn.speaker)!) })),
  };
}

/**
 * Reads one document into its characters, their tuples, the links between them and, for a script, its turns.
 * Throws an `InputError` with the cause when it is empty, binary, malformed or not in English.
 */
export async function extractDocument(document: Document, kind: Kind, parser: Parser): Promise<Extraction> {
  const findings = kind === "script" ? await extractScript(document, parser) : extractSummary(document, parser);
  const { id, title, series, season, episode, released, genres } = document;
  const revision = revisionOf(document);
  return {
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
    ...findings,
  };
}
