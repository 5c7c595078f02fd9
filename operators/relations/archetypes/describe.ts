import type { RelationArchetype } from "../../../schemas/records.js";
import { labelsOf } from "./labels.js";
import { type Cluster, likeness } from "./archetypes.js";
import { best } from "../../lists.js";
import type { PairDialogue } from "../pairs/pairs.js";
import { pairKey } from "../training/trainer.js";

const SHOWN = { pairs: 8, exchanges: 5 };
const COUPLES_READ_FOR_A_LABEL = 12;

/** `dialogue` is by `pairKey`, and has every pair of the clusters. */
export function describeArchetypes(clusters: Cluster[], dialogue: Map<string, PairDialogue>): RelationArchetype[] {
  const typical = clusters.map((cluster) =>
    best(
      cluster.members,
      COUPLES_READ_FOR_A_LABEL,
      (couple) => likeness(cluster, couple) ** 2 * Math.log(1 + couple.weight),
    ),
  );
  const labels = labelsOf(
    typical.map((couples) =>
      couples.flatMap(({ directions }) => directions.map((pair) => dialogue.get(pairKey(pair))!)),
    ),
  );
  return clusters.map(({ archetype, members }, index) => {
    const pairs = typical[index]!.map(({ directions }) => best(directions, 1, ({ bigrams }) => bigrams)[0]!);
    return {
      archetype,
      label: labels[index] || `archetype ${archetype}`,
      size: members.length,
      pairs: pairs.slice(0, SHOWN.pairs).map(({ series, subject, object }) => ({ series, subject, object })),
      exchanges: pairs.flatMap(({ exchanges }) => exchanges.slice(0, 1)).slice(0, SHOWN.exchanges),
      modelVersion: pairs[0]!.modelVersion,
    };
  });
}
