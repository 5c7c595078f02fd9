// Derives the given-name lexicon from the cast table of the CMU Movie Summary Corpus:
//   npx tsx models/characters/given-names.ts CORPUS
import { readFileSync, writeFileSync } from "node:fs";
import { personNouns } from "../../operators/lexicon/person-nouns.js";
import { particles, titles } from "../../operators/lexicon/titles.js";
import { genderOf, wordSet } from "../../operators/lexicon/word-lists.js";
import { lexiconFile, wrapped } from "./lexicon-source.js";

/** An actor's first name is a real one. A character's may be "Taxi" or "Second", so it needs more bearers. */
const minimumCharacters = 3;
const minimumShare = 0.88;
/** A name that is more often an ordinary word, as Will is, needs more still. */
const minimumForWord = 15;

const read = (file: string) => readFileSync(`${process.argv[2]}/${file}`, "utf8");

/** For each word of the summaries, its uses in lower case less those with a capital. */
const lowerCaseLead = new Map<string, number>();
for (const [word] of read("plot_summaries.txt").matchAll(/[A-Za-z]+/g)) {
  const lower = word.toLowerCase();
  lowerCaseLead.set(lower, (lowerCaseLead.get(lower) ?? 0) + (lower === word ? 1 : -1));
}

const epithets = wordSet("the young old little big black white red blue mad fat lil new first second");
const ofActors = new Set<string>();
const bearers = new Map<string, { F: Set<string>; M: Set<string> }>();
for (const row of read("character.metadata.tsv").split("\n")) {
  const [, , , character = "", , label = "", , , actor = ""] = row.split("\t");
  const gender = genderOf(label);
  if (!gender) continue;
  for (const name of [character, actor]) {
    const given = /^[A-Z][a-z]+(?= [A-Z])/.exec(name.normalize("NFD").replace(/\p{M}/gu, ""))?.[0].toLowerCase();
    if (!given || [titles, personNouns, epithets].some((list) => list.has(given))) continue;
    if (particles.has(given) && given !== "al") continue;
    if (name === actor && given.length > 2) ofActors.add(given);
    if (!bearers.has(given)) bearers.set(given, { F: new Set(), M: new Set() });
    bearers.get(given)![gender].add(name);
  }
}

const lists = { F: [] as string[], M: [] as string[], either: [] as string[] };
for (const [given, { F, M }] of bearers) {
  const total = F.size + M.size;
  if (total < minimumCharacters && !ofActors.has(given)) continue;
  if (total < minimumForWord && (lowerCaseLead.get(given) ?? 0) > 0) continue;
  lists[F.size >= minimumShare * total ? "F" : M.size >= minimumShare * total ? "M" : "either"].push(given);
}

writeFileSync(
  lexiconFile("given-names"),
  `// Written by models/characters/given-names.ts from the cast table of the CMU Movie Summary Corpus
// (Bamman, O'Connor and Smith 2013; Freebase data; CC BY-SA).
import { byGender } from "./word-lists.js";

export const givenNames = byGender({
${Object.entries(lists)
  .map(([gender, names]) => `  ${gender}: \`${wrapped(names)}\`,`)
  .join("\n")}
});
`,
);
