import { dot } from "../../numbers.js";
import { average, groupBy } from "../../lists.js";
import { mean, unit, type Vector, weightedSum } from "../pairs/vectors.js";

/** For each probe, where its own group's composite comes among all composites by cosine: 1 is the nearest. */
export function matchRanks(groups: Array<{ known: Vector[]; heldOut: Vector[] }>): number[] {
  const composites = groups.map(({ known }) => unit(mean(known)));
  return groups.flatMap(({ heldOut }, own) =>
    heldOut.map((probe) => {
      const toOwn = dot(probe, composites[own]!);
      // A tie counts against it, or an encoder that gave one vector for everything would be perfect.
      return composites.filter((composite) => !(dot(probe, composite) < toOwn)).length;
    }),
  );
}

/**
 * The mean cosine silhouette, or null with fewer than two groups. A point alone in its group scores 0.
 * A point's mean cosine to a group is its dot product with the group's mean, so no distances are kept.
 */
export function silhouette(points: Array<{ group: string; vector: Vector }>): number | null {
  const units = points.map(({ group, vector }) => ({ group, vector: unit(vector) }));
  const groups = Array.from(
    groupBy(units, ({ group }) => group),
    ([name, members]) => ({
      name,
      size: members.length,
      sum: weightedSum(
        members.map(({ vector }) => vector),
        () => 1,
      ),
    }),
  );
  if (groups.length < 2) return null;
  return average(units, ({ group, vector }) => {
    const own = groups.find(({ name }) => name === group)!;
    if (own.size === 1) return 0;
    const within = 1 - (dot(vector, own.sum) - dot(vector, vector)) / (own.size - 1);
    const between = Math.min(...groups.map((other) => (other === own ? 2 : 1 - dot(vector, other.sum) / other.size)));
    return (between - within) / (Math.max(within, between) || 1);
  });
}
