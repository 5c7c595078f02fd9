import { noise, seededRandom } from "../../operators/random.js";
import { WEIGHT } from "../../operators/relations/evidence/features.js";
import {
  HEAD_WIDTH,
  HIDDEN,
  type KindWeights,
  OUTPUTS,
  ROW_WIDTH,
  WARMTH,
} from "../../operators/relations/kinds/weights.js";
import { type KindName, KINDS } from "../../schemas/kinds.js";

type Prior = Partial<Record<KindName | "warmth", number>>;

const ofEachKind = (feature: string, weight: number): Array<[string, Prior]> =>
  KINDS.map((kind) => [`${feature} ${kind}`, { [kind]: weight }]);

/**
 * Where training starts for the features whose meaning is plain. A rare kind then needs no examples to be believed when
 * it is stated, and warmth follows an episode's own words although each label is of a whole story.
 */
export const PRIORS = new Map<string, Prior>([
  [WEIGHT, Object.fromEntries(KINDS.map((kind) => [kind, -2.2]))],
  ...ofEachKind("tie:narrated tie", 3.5),
  ...ofEachKind("tie:spoken tie", 2),
  ...ofEachKind("tie:narrated reference", 1.5),
  ...ofEachKind("tie:spoken reference", 1),
  ...ofEachKind("tie:narrated action", 2),
  ...ofEachKind("tie:near", 0.5),
  ...ofEachKind("tie:inferred", 1),
  ...ofEachKind("fact:labelled", 2),
  ["tie:inferred sibling", { sibling: 1.8 }],
  ["tie:narrated shared parent", { sibling: 1 }],
  ["tie:spoken shared parent", { sibling: 1 }],
  ["tie:narrated shared child", { spouse: 1 }],
  ["tie:spoken shared child", { spouse: 1 }],
  ["cue:calls as parent", { child: 3.5 }],
  ["cue:calls as elder", { relative: 3.5 }],
  ["cue:calls as youngster", { parent: 0.5, teacher: 0.3 }],
  ["cue:calls as endearment", { spouse: 1, lover: 0.6, parent: 0.6, warmth: 0.3 }],
  ["cue:calls as comrade", { friend: 0.7, warmth: 0.1 }],
  ["cue:calls as sibling", { sibling: 1.2 }],
  ["cue:calls as deference", { subordinate: 1.2 }],
  ["cue:calls as rank", { subordinate: 0.7 }],
  ["cue:calls as lowRank", { superior: 0.7 }],
  ["cue:calls as insult", { enemy: 0.5, warmth: -0.4 }],
  ["cue:love", { lover: 0.8, spouse: 0.6, warmth: 0.35 }],
  ["cue:courtship", { lover: 0.8, warmth: 0.15 }],
  ["cue:marriage", { spouse: 0.7, lover: 0.3 }],
  ["cue:household", { spouse: 0.7 }],
  ["cue:parting", { lover: 0.3, warmth: -0.8 }],
  ["cue:parents", { sibling: 1.2 }],
  ["cue:upbringing", { parent: 0.7 }],
  ["cue:friendship", { friend: 0.5, warmth: 0.1 }],
  ["cue:work", { colleague: 0.4 }],
  ["fact:episode at work 2", { colleague: 0.3, friend: -0.3 }],
  ["fact:episode at work 3", { colleague: 0.5, friend: -0.5 }],
  ["fact:episode at work 4", { colleague: 0.5, friend: -0.5 }],
  ["cue:leisure", { colleague: -0.3 }],
  ["cue:command", { superior: 0.7 }],
  ["cue:deference", { subordinate: 0.7 }],
  ["cue:lesson", { teacher: 0.5 }],
  ["cue:threat", { enemy: 0.7, warmth: -0.4 }],
  ["cue:anger", { enemy: 0.3, warmth: -0.8 }],
  ["cue:kindness", { enemy: -0.3, warmth: 0.45 }],
  ["cue:speaks of romance", { lover: 0.7 }],
  ["cue:speaks of marriage", { lover: 0.4, spouse: 0.5 }],
  ["cue:speaks of parting", { lover: 0.4, warmth: -0.6 }],
  ["cue:speaks of hostility", { enemy: 0.7, warmth: -0.3 }],
  ["cue:speaks of as two", { lover: 0.5, spouse: 0.5 }],
  ["cue:speaks of as two romance", { lover: 1 }],
  ["cue:speaks of as two marriage", { lover: 0.7, spouse: 0.7 }],
  ["cue:speaks of as two parting", { lover: 0.5, warmth: -0.8 }],
  ["cue:named romance", { lover: 0.4 }],
  ["cue:named as two", { lover: 0.3, spouse: 0.3 }],
  ["cue:named as two romance", { lover: 0.5 }],
  ["cue:named as two marriage", { lover: 0.3, spouse: 0.4 }],
  ["cue:named as two parting", { lover: 0.3, warmth: -0.4 }],
  ["cue:narrated intimacy", { lover: 1.2, spouse: 0.4, warmth: 0.3 }],
  ["cue:narrated romance", { lover: 1, warmth: 0.2 }],
  ["cue:spoken intimacy", { lover: 0.7 }],
  ["cue:spoken romance", { lover: 0.7 }],
  ["cue:narrated affection", { enemy: -0.4, warmth: 0.3 }],
  ["cue:narrated help", { friend: 0.4, warmth: 0.2 }],
  ["cue:narrated violence", { enemy: 1, warmth: -0.5 }],
  ["cue:narrated hostility", { enemy: 0.6, warmth: -0.4 }],
  ["cue:narrated authority", { superior: 1 }],
  ["cue:narrated service", { subordinate: 1 }],
  ["cue:narrated teamwork", { colleague: 0.5 }],
  ["cue:narrated teaching", { teacher: 1.5 }],
]);

export function initialWeights(features: string[], seed = 1): KindWeights {
  const random = seededRandom(seed);
  const rows = new Float32Array(features.length * ROW_WIDTH);
  features.forEach((feature, id) => {
    const prior = PRIORS.get(feature) ?? {};
    rows.set(
      KINDS.map((kind) => prior[kind] ?? 0),
      id * ROW_WIDTH,
    );
    rows[id * ROW_WIDTH + WARMTH] = prior.warmth ?? 0;
    rows.set(noise(2 * HIDDEN, 0.03, random), id * ROW_WIDTH + OUTPUTS);
  });
  return { features, rows, head: noise(HIDDEN * HEAD_WIDTH, 0.1, random) };
}
