import type { Token } from "../../tuples/tree.js";
import type { Mention, Person } from "../mentions/person.js";
import { pronounWeights } from "./pronoun-weights.js";

export interface Candidate {
  person: Person;
  features: string[];
}

/** Picks whom a pronoun refers to. The benchmark and the trainer bring their own. */
export type PronounChooser = (pronoun: Mention, candidates: Candidate[]) => Person | undefined;

/** Each feature has one weight for subjects, one for objects and one for possessives. */
export type PronounWeights = ReadonlyMap<string, readonly number[]>;

export const [subjectCase, objectCase, possessiveCase] = [0, 1, 2];

export function caseOf({ lower, relation }: Token): number {
  if (lower === "he" || lower === "she") return subjectCase;
  return lower === "his" || relation === "nmod:poss" ? possessiveCase : objectCase;
}

/** The feature of the choice to leave a pronoun unresolved. */
export const nobody = "nobody";

export function chooserWith(weights: PronounWeights): PronounChooser {
  return ({ head }, candidates) => {
    const column = caseOf(head);
    let best: Person | undefined;
    let bestScore = weights.get(nobody)?.[column] ?? -Infinity;
    for (const { person, features } of candidates) {
      let score = 0;
      for (const feature of features) score += weights.get(feature)?.[column] ?? 0;
      if (score > bestScore) [best, bestScore] = [person, score];
    }
    return best;
  };
}

export const chooseAntecedent = chooserWith(new Map(Object.entries(pronounWeights)));
