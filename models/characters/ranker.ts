import type { Mention } from "../../operators/characters/mentions/person.js";
import { caseOf, chooserWith, nobody, type PronounChooser } from "../../operators/characters/coreference/pronouns.js";
import type { Annotated } from "./corpora.js";
import { decisionsIn } from "./decisions.js";

const rounds = 2;
const epochs = 8;
const learningRate = 0.3;
/** Each feature has a weight that all cases share, and a departure from it for each. Departures are held smaller. */
const penalty = { shared: 0.3, departure: 3 };

interface Example {
  pronounCase: number;
  options: Array<{ features: string[]; isRight: boolean }>;
}

type Weights = Map<string, number[]>;

/** Follows the annotation where there is one, so that a pronoun is learned in the light of right choices before it. */
function guided({ entities }: Annotated, choose: PronounChooser): PronounChooser {
  const entityOf = (mention: Mention | null) => mention && entities[mention.line.index]![mention.head.index];
  return (pronoun, candidates) => {
    const entity = entityOf(pronoun);
    if (!entity) return choose(pronoun, candidates);
    const right = candidates.map(({ person }) => person).filter(({ latest }) => entityOf(latest) === entity);
    return right.find(({ isNamed }) => isNamed) ?? right[0];
  };
}

function examplesIn(texts: Annotated[], weights: Weights): Example[] {
  return texts
    .flatMap((text) => decisionsIn(text, guided(text, chooserWith(weights))))
    .flatMap(({ pronoun, candidates, entity, isNamed }) => {
      // When "the girl" was not seen to be Ana, it is still Ana that the pronoun should go to.
      const nameIsOffered = candidates.some((each) => each.entity === entity && each.person.isNamed);
      const options = candidates.map((each) => ({
        features: each.features,
        isRight: each.entity === entity && (each.person.isNamed || !nameIsOffered),
      }));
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

/** The first round only serves to resolve the pronouns that GAP leaves unannotated. */
export function trainRanker(texts: Annotated[]): Weights {
  let weights: Weights = new Map();
  for (let round = 0; round < rounds; round++) weights = fit(examplesIn(texts, weights));
  return weights;
}
