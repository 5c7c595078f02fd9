import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Parser, Sentence } from "../../operators/parser/sentence.js";

/** A parsed text, with the entity that its annotators gave each word. */
export interface Annotated {
  sentences: Sentence[];
  /** By sentence and word: the entity of the shortest mention that holds the word. */
  entities: Array<Array<string | undefined>>;
  /** The entities that the text calls by a proper name. */
  named: Set<string>;
}

interface Span {
  entity: string;
  sentence: number;
  first: number;
  last: number;
}

function entitiesOf(sentences: Sentence[], spans: Span[]): Annotated["entities"] {
  const entities = sentences.map((words) => words.map((): string | undefined => undefined));
  for (const { entity, sentence, first, last } of spans.toSorted((a, b) => b.last - b.first - (a.last - a.first))) {
    entities[sentence]!.fill(entity, first, last + 1);
  }
  return entities;
}

const rowsOf = (table: string) => table.split("\n").map((row) => row.split("\t"));

/** GUM marks mentions in CoNLL-U as `Entity=(4-person-…` and `Entity=4)`. Only its words are given to the parser. */
export function readGum(file: string, parser: Parser): Annotated[] {
  const documents = gunzipSync(readFileSync(file)).toString().split("# newdoc").slice(1);
  return documents.map((document) => {
    const blocks = document.trim().split("\n\n");
    const tables = blocks.map((block) => rowsOf(block).filter(([id]) => /^\d+$/.test(id!)));
    const spans: Span[] = [];
    tables.forEach((rows, sentence) => {
      const open: Span[] = [];
      rows.forEach((row, index) => {
        const marks = /Entity=([^|]*)/.exec(row[9]!)?.[1] ?? "";
        for (const [mark, entity] of marks.matchAll(/\((\d+)[^()]*|\)/g)) {
          if (mark !== ")") open.push({ entity: entity!, sentence, first: index, last: index });
          else if (open.length > 0) spans.push({ ...open.pop()!, last: index });
        }
      });
    });
    const sentences = parser.parseWords(tables.map((rows) => rows.map((row) => row[1]!)));
    const isHeadedByName = ({ sentence, first, last }: Span) =>
      tables[sentence]!.slice(first, last + 1).some(
        ([, , , tag, , , head]) => tag === "PROPN" && (Number(head) <= first || Number(head) > last + 1),
      );
    const named = new Set(spans.filter(isHeadedByName).map(({ entity }) => entity));
    return { sentences, entities: entitiesOf(sentences, spans), named };
  });
}

function readLitBankDocument(base: string, parser: Parser): Annotated {
  const lines = readFileSync(`${base}.txt`, "utf8").trimEnd().split("\n");
  const sentences = parser.parseWords(lines.map((line) => line.split(" ")));
  const rows = rowsOf(readFileSync(`${base}.ann`, "utf8"));
  const entityOf = new Map(rows.filter(([type]) => type === "COREF").map(([, id, entity]) => [id, entity!]));
  const mentions = rows.filter(([type, id]) => type === "MENTION" && entityOf.has(id));
  const spans = mentions.map(([, id, sentence, first, , last]) => ({
    entity: entityOf.get(id)!,
    sentence: Number(sentence),
    first: Number(first),
    last: Number(last),
  }));
  const named = new Set(mentions.filter((row) => row[8] === "PROP").map(([, id]) => entityOf.get(id)!));
  return { sentences, entities: entitiesOf(sentences, spans), named };
}

/** Every fifth document in sorted order, starting with the first, is held out. */
export function readLitBank(archive: string, part: "train" | "heldOut", parser: Parser): Annotated[] {
  const folder = mkdtempSync(join(tmpdir(), "litbank-"));
  try {
    execFileSync("tar", ["xzf", archive, "-C", folder]);
    return readdirSync(join(folder, "tsv"))
      .filter((file) => file.endsWith(".ann"))
      .sort()
      .filter((_, position) => (position % 5 === 0) === (part === "heldOut"))
      .map((file) => readLitBankDocument(join(folder, "tsv", file.slice(0, -".ann".length)), parser));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A GAP passage has one annotated pronoun and two names, A and B. It may refer to neither. */
export function readGap(file: string, parser: Parser): Annotated[] {
  const rows = rowsOf(readFileSync(file, "utf8").trimEnd()).slice(1);
  return rows.map(([, text, pronoun, pronounStart, a, aStart, isA, b, bStart, isB]) => {
    const sentences = parser.parse([text!])[0]!;
    const marked = [
      { entity: isA === "TRUE" ? "A" : isB === "TRUE" ? "B" : "neither", from: Number(pronounStart), text: pronoun! },
      { entity: "A", from: Number(aStart), text: a! },
      { entity: "B", from: Number(bStart), text: b! },
    ];
    const entities = sentences.map((words) =>
      words.map(({ start, end }) => marked.find(({ from, text }) => end > from && start < from + text.length)?.entity),
    );
    return { sentences, entities, named: new Set(["A", "B"]) };
  });
}
