// Trains the pronoun ranker, a softmax over a pronoun's candidates and "nobody":
//   npx tsx models/characters/pronouns.ts CORPORA/treebanks
import { writeFileSync } from "node:fs";
import { loadParser } from "../../runtime/parser-weights.js";
import { readGap, readGum, readLitBank } from "./corpora.js";
import { trainRanker } from "./ranker.js";

const treebanks = process.argv[2]!;
const parser = loadParser();
const texts = [
  ...readGum(`${treebanks}/gum-commercial/train.conllu.gz`, parser),
  ...readLitBank(`${treebanks}/litbank-coref.tar.gz`, "train", parser),
  ...readGap(`${treebanks}/gap/gap-development.tsv`, parser),
];

const entries = [...trainRanker(texts)]
  .map(([feature, row]) => `  ${/\W/.test(feature) ? `"${feature}"` : feature}: [${row.join(", ")}],`)
  .sort();
writeFileSync(
  new URL("../../operators/characters/coreference/pronoun-weights.ts", import.meta.url),
  `// Written by models/characters/pronouns.ts. Trained on GUM (Zeldes et al., CC BY 4.0), LitBank (Bamman et al.,
// CC BY 4.0) and GAP (Webster et al., Apache-2.0).

/** For each feature, its weight when the pronoun is a subject, an object and a possessive. */
export const pronounWeights: Record<string, number[]> = {
${entries.join("\n")}
};
`,
);
