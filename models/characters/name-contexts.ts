// Learns which places in a sentence people's names fill ("marries X") and which those of things ("travels to X"):
//   npx tsx models/characters/name-contexts.ts CORPUS/plot_summaries.txt
// It needs no labels. A name with an actor's credit is a person's, and one that the lexicons know is a thing's.
import { readFileSync, writeFileSync } from "node:fs";
import { contextsOf } from "../../operators/characters/mentions/contexts.js";
import { withoutCredits } from "../../operators/characters/mentions/credits.js";
import { namesThing } from "../../operators/characters/mentions/personhood.js";
import { linesOf } from "../../operators/characters/mentions/person.js";
import { formsIn } from "../../operators/characters/mentions/surface-forms.js";
import { givenNames } from "../../operators/lexicon/given-names.js";
import { places } from "../../operators/lexicon/places.js";
import { groupBy } from "../../operators/lists.js";
import { loadParser } from "../../runtime/parser-weights.js";
import { lexiconFile, wrapped } from "./lexicon-source.js";

/** The odd lines are left for measuring. */
const isForTraining = (_: string, index: number) => index % 2 === 0;
const leastUses = 6;
/** How many uses' worth of the general context's odds each specific one starts from. */
const smoothing = 3;
const [lowest, highest] = [-6, 3];

const counts = new Map<string, { person: number; thing: number }>();
function count(context: string, label: "person" | "thing"): void {
  if (!counts.has(context)) counts.set(context, { person: 0, thing: 0 });
  counts.get(context)![label]++;
}

const parser = loadParser();
for (const row of readFileSync(process.argv[2]!, "utf8").split("\n").filter(isForTraining)) {
  const { text, credits } = withoutCredits(row.slice(row.indexOf("\t") + 1));
  const lines = linesOf([{ text, speaker: null, type: "narration", scene: 0, start: 0 }], parser.parse([text]));
  const forms = formsIn(lines, []);
  const credited = forms.filter(({ mentions }) =>
    mentions.some(({ line, last }) => credits.has(line.tokens[last]!.end)),
  );
  const creditedWords = new Set(credited.flatMap(({ name }) => name.words));
  for (const { name, mentions } of forms) {
    const isPerson = name.words.every((word) => creditedWords.has(word));
    const isThing = (places.has(name.words.join("")) || namesThing(name)) && !givenNames.has(name.words[0]!);
    if (isPerson === isThing) continue;
    for (const { head } of mentions) {
      const contexts = contextsOf(head);
      if (contexts) for (const context of ["", ...contexts]) count(context, isPerson ? "person" : "thing");
    }
  }
}

const all = counts.get("")!;
const generalOf = (context: string) => context.slice(0, Math.max(0, context.lastIndexOf("/")));

/** The share of people in a context, drawn towards that of the context without its last part. */
function shareOf(context: string): number {
  if (context === "") return all.person / (all.person + all.thing);
  const { person, thing } = counts.get(context) ?? { person: 0, thing: 0 };
  return (person + smoothing * shareOf(generalOf(context))) / (person + thing + smoothing);
}

const logit = (share: number) => Math.log(share / (1 - share));
const weightOf = (context: string) =>
  Math.round(Math.max(lowest, Math.min(highest, logit(shareOf(context)) - logit(shareOf("")))));

const isGeneral = (context: string) => /^(obl|nmod)?$/.test(generalOf(context));
const kept = [...counts]
  .filter(([context, { person, thing }]) => /^[a-z:/-]+$/.test(context) && person + thing >= leastUses)
  .map(([context]) => context)
  .filter((context) => isGeneral(context) || weightOf(context) !== weightOf(generalOf(context)))
  .sort();
const headingOf = (context: string) => `${generalOf(context) || context}=${weightOf(context)}`;
const lastPartOf = (context: string) => (generalOf(context) ? context.slice(generalOf(context).length + 1) : "*");
const entries = Array.from(groupBy(kept, headingOf), ([heading, contexts]) =>
  [heading, ...contexts.map(lastPartOf)].join(" "),
);

writeFileSync(
  lexiconFile("name-contexts"),
  `// Written by models/characters/name-contexts.ts from the plot summaries of the CMU Movie Summary Corpus
// (Bamman, O'Connor and Smith 2013; Wikipedia text; CC BY-SA).
import { weighted } from "./word-lists.js";

/** For a place in a sentence, the log of how much likelier it is for a person's name than for a thing's. */
export const nameContexts = weighted(\`${wrapped(entries)}\`);
`,
);
