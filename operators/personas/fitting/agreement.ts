import { tally } from "../../lists.js";
import { seededRandom, shuffled } from "../../random.js";

/** A gold cluster and a persona, for one character. */
export type Labelled = readonly [cluster: string, persona: number];

export interface Agreement {
  characters: number;
  clusters: number;
  /** Variation of information, in bits. */
  vi: number;
  /** The share of characters in their gold cluster's most common persona. */
  purity: number;
  /** How far purity exceeds that of permuted personas, as a share of it. */
  purityLift: number;
  /** Mutual information adjusted for chance: 0 for permuted personas, 1 for a perfect match. */
  ami: number;
  /** The share of permutations, counting the observed one, with as much mutual information. */
  pValue: number;
}

function entropy(labels: readonly unknown[]): number {
  let bits = 0;
  for (const count of tally(labels).values()) bits -= (count / labels.length) * Math.log2(count / labels.length);
  return bits;
}

function compare(gold: number[], found: number[]): { jointEntropy: number; purity: number } {
  const cells = gold.map((cluster, index) => found[index]! * gold.length + cluster);
  const largest = new Int32Array(gold.length);
  for (const [cell, count] of tally(cells)) largest[cell % gold.length] = Math.max(count, largest[cell % gold.length]!);
  return { jointEntropy: entropy(cells), purity: largest.reduce((sum, count) => sum + count, 0) / gold.length };
}

/** The paper's measures of personas against a gold clustering. Chance is that of seeded permutations. */
export function agreement(members: readonly Labelled[], permutations = 1000): Agreement {
  const ids = new Map([...new Set(members.map(([cluster]) => cluster))].map((cluster, id) => [cluster, id]));
  const gold = members.map(([cluster]) => ids.get(cluster)!);
  const found = members.map(([, persona]) => persona);
  const random = seededRandom(1);
  const seen = compare(gold, found);
  const trials = Array.from({ length: permutations }, () => compare(gold, shuffled(found, random)));
  const chance = (measure: keyof typeof seen) => trials.reduce((sum, trial) => sum + trial[measure], 0) / permutations;
  // A permutation keeps both entropies, so mutual information moves only with the joint one.
  const meanEntropy = (entropy(gold) + entropy(found)) / 2;
  const asGood = trials.filter(({ jointEntropy }) => jointEntropy <= seen.jointEntropy + 1e-9).length;
  return {
    characters: members.length,
    clusters: ids.size,
    vi: 2 * (seen.jointEntropy - meanEntropy),
    purity: seen.purity,
    purityLift: seen.purity / chance("purity") - 1,
    ami: (chance("jointEntropy") - seen.jointEntropy) / (chance("jointEntropy") - meanEntropy),
    pValue: (1 + asGood) / (1 + permutations),
  };
}

/** The share of pairs within a group, such as a film's cast, that have the same persona. */
export function sharedWithinGroups(members: readonly Labelled[]): number {
  const pairs = (labels: string[]) => [...tally(labels).values()].reduce((sum, count) => sum + count * (count - 1), 0);
  return pairs(members.map(([group, persona]) => `${persona} ${group}`)) / pairs(members.map(([group]) => group));
}
