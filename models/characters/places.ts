// Derives the names of places and peoples from how plot summaries use them ("in Paris", "an Irish priest"):
//   npx tsx models/characters/places.ts CORPUS/plot_summaries.txt
import { readFileSync, writeFileSync } from "node:fs";
import { personNouns } from "../../operators/lexicon/person-nouns.js";
import { titles } from "../../operators/lexicon/titles.js";
import { parseName } from "../../operators/characters/names/name.js";
import { lexiconFile, wrapped } from "./lexicon-source.js";

const minimumSummaries = 3;
const minimumShare = 0.25;
const capitalised = /\b([a-z]+|In),? ((?:\p{Lu}\p{Ll}+ ){0,2}\p{Lu}\p{Ll}+)(?![\p{L}'’-])/gu;

const counts = new Map<string, { summaries: number; marked: number }>();
for (const summary of readFileSync(process.argv[2]!, "utf8").split("\n")) {
  const isMarked = new Map<string, boolean>();
  for (const [phrase, before, name] of summary.matchAll(capitalised)) {
    const marks = /^(in|near|an?)$/i.test(before!) && !phrase.includes(",");
    isMarked.set(name!, marks || isMarked.get(name!) === true);
  }
  for (const [name, marked] of isMarked) {
    const count = counts.get(name) ?? { summaries: 0, marked: 0 };
    counts.set(name, { summaries: count.summaries + 1, marked: count.marked + Number(marked) });
  }
}

const places = [...counts]
  .filter(([, { summaries, marked }]) => marked >= minimumSummaries && marked >= minimumShare * summaries)
  .map(([spelling]) => parseName(spelling))
  .filter(({ titles: held, words }) => !held.length && !titles.has(words[0]!) && !personNouns.has(words.at(-1)!))
  .map(({ words }) => words.join(""));

writeFileSync(
  lexiconFile("places"),
  `// Written by models/characters/places.ts from the plot summaries of the CMU Movie Summary Corpus
// (Bamman, O'Connor and Smith 2013; Wikipedia text; CC BY-SA).
import { wordSet } from "./word-lists.js";

/** Places, peoples, months and makes, with their words run together. */
export const places = wordSet(\`${wrapped([...new Set(places)])}\`);
`,
);
