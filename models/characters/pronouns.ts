// Trains the pronoun ranker, a softmax over a pronoun's candidates and "nobody":
//   npx tsx models/characters/pronouns.ts CORPORA/treebanks
import { writeFileSync } from "node:fs";
import { caseOf, chooserWith, nobody } from "../../operators/characters/pronouns.js";
import { loadParser } from "../../runtime/parser-weights.js";
import { type Annotated, readGap, readGum, readLitBank } from "./corpora.js";
import { decisionsIn } from "./decisions.js";

const rounds = 3;
const epochs = 12;
const learningRate = 0.15;
/** Each feature has a weight that all cases share, and a departure from it for each. Departures are held smaller. */
const penalty = { shared: 0.3, departure: 3 };

interface Example {
  pronounCase: number;
  options: Array<{ features: string[]; isRight: boolean }>;
}

type Weights = Map<string, number[]>;

function examplesIn(texts: Annotated[], weights: Weights): Example[] {
  const choose = chooserWith(weights);
  return texts
    .flatMap((text) => decisionsIn(text, choose))
    .flatMap(({ pronoun, candidates, entity, isNamed }) => {
      const options = candidates.map((each) => ({ features: each.features, isRight: each.entity === entity }));
      const isMissing = !options.some(({ isRight }) => isRight);
      // A name that was missed, or GAP's "neither", does not show that nobody is the right answer.
      if (!pronoun || options.length === 0 || (isMissing && (isNamed || entity === "neither"))) return [];
      return [{ pronounCase: caseOf(pronoun.head), options: [...options, { features: [nobody], isRight: isMissing }] }];
    });
}

/** AdaGrad on the log probability of the right options together. */
function fit(examples: Example[]): Weights {
  const shared = 3;
  const parameters = new Map<string, { values: number[]; squares: number[]; uses: number }>();
  for (const feature of examples.flatMap(({ options }) => options.flatMap(({ features }) => features))) {
    if (!parameters.has(feature)) parameters.set(feature, { values: [0, 0, 0, 0], squares: [1, 1, 1, 1], uses: 0 });
    parameters.get(feature)!.uses++;
  }
  for (let step = 0; step < epochs * examples.length; step++) {
    // A large prime stride visits the examples in a scattered, repeatable order.
    const { pronounCase, options } = examples[(step * 104729) % examples.length]!;
    const rows = options.map(({ features }) => features.map((feature) => parameters.get(feature)!));
    const odds = rows.map((row) => Math.exp(sum(row.map(({ values }) => values[shared]! + values[pronounCase]!))));
    const [all, right] = [sum(odds), sum(odds.filter((_, index) => options[index]!.isRight))];
    rows.forEach((row, index) => {
      const error = odds[index]! / all - (options[index]!.isRight ? odds[index]! / right : 0);
      for (const { values, squares, uses } of row) {
        for (const column of [shared, pronounCase]) {
          const gradient = error + (values[column]! * (column === shared ? penalty.shared : penalty.departure)) / uses;
          squares[column]! += gradient ** 2;
          values[column]! -= (learningRate * gradient) / Math.sqrt(squares[column]!);
        }
      }
    });
  }
  const byCase = (values: number[]) => values.slice(0, shared).map((value) => +(value + values[shared]!).toFixed(2));
  return new Map([...parameters].map(([feature, { values }]) => [feature, byCase(values)]));
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

const treebanks = process.argv[2]!;
const parser = loadParser();
const texts = [
  ...readGum(`${treebanks}/gum-commercial/train.conllu.gz`, parser),
  ...readLitBank(`${treebanks}/litbank-coref.tar.gz`, "train", parser),
  ...readGap(`${treebanks}/gap/gap-development.tsv`, parser),
];

// A pronoun's features depend on how earlier ones were resolved, so each round learns from the last one's choices.
let weights: Weights = new Map();
for (let round = 0; round < rounds; round++) weights = fit(examplesIn(texts, weights));

const entries = [...weights].map(([feature, row]) => `  "${feature}": [${row.join(", ")}],`).sort();
writeFileSync(
  new URL("../../operators/characters/pronoun-weights.ts", import.meta.url),
  `// Written by models/characters/pronouns.ts. Trained on GUM (Zeldes et al., CC BY 4.0), LitBank (Bamman et al.,
// CC BY 4.0) and GAP (Webster et al., Apache-2.0).

/** For each feature, its weight when the pronoun is a subject, an object and a possessive. */
export const pronounWeights: Record<string, number[]> = {
${entries.join("\n")}
};
`,
);
