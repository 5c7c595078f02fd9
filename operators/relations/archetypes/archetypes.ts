import type { RelationEmbedding } from "../../../schemas/records.js";
import { best, groupBy, total } from "../../lists.js";
import { coupleKey } from "../training/trainer.js";
import { dot, unit, weightedSum } from "../pairs/vectors.js";

const MAX_ARCHETYPES = 12;
const REFINEMENTS = 15;

/** Two characters, whoever speaks first. */
export interface Couple {
  /** The whole-series records of (A, B) and (B, A), or of the one that has enough bigrams. */
  directions: RelationEmbedding[];
  /** The line on which the two lie, from either end: its sign means nothing. */
  axis: Float32Array;
  weight: number;
  archetype: number | null;
}

export interface Cluster {
  archetype: number;
  axis: Float32Array;
  members: Couple[];
}

function couplesOf(pairs: RelationEmbedding[]): Couple[] {
  const byKey = groupBy(pairs, coupleKey);
  return [...byKey.keys()].sort().map((key) => {
    const directions = byKey.get(key)!.sort((one, other) => (one.subject < other.subject ? -1 : 1));
    const vectors = directions.map(({ vector }) => vector);
    return {
      directions,
      axis: unit(weightedSum(vectors, (index) => (index === 0 ? 1 : -1) * directions[index]!.bigrams)),
      weight: Math.sqrt(total(directions, ({ bigrams }) => bigrams)),
      archetype: directions.find(({ archetype }) => archetype !== null)?.archetype ?? null,
    };
  });
}

export const likeness = (one: { axis: Float32Array }, other: { axis: Float32Array }): number =>
  Math.abs(dot(one.axis, other.axis));

/** The line that is closest to the members' own, by power iteration from the weightiest. */
function clusterOf(archetype: number, members: Couple[]): Cluster {
  const axes = members.map((member) => member.axis);
  let { axis } = best(members, 1, ({ weight }) => weight)[0]!;
  for (let step = 0; step < 5; step++) {
    axis = unit(weightedSum(axes, (index) => members[index]!.weight * dot(axes[index]!, axis)));
  }
  return { archetype, axis, members };
}

function clustersOf(couples: Couple[], archetypeOf: (couple: Couple) => number | null): Cluster[] {
  const groups = [...groupBy(couples, archetypeOf)];
  return groups.flatMap(([archetype, members]) => (archetype === null ? [] : [clusterOf(archetype, members)]));
}

const nearest = (clusters: Cluster[], couple: Couple) =>
  clusters.reduce((sofar, cluster) => (likeness(cluster, couple) > likeness(sofar, couple) ? cluster : sofar));

/** Adds clusters, each around the couple that those so far describe worst, until there are enough. */
function withSeeds(clusters: Cluster[], couples: Couple[]): Cluster[] {
  const wanted = Math.min(MAX_ARCHETYPES, Math.round(Math.sqrt(couples.length)));
  const seeded = [...clusters];
  const misfit = (couple: Couple) => 1 - Math.max(0, ...seeded.map((cluster) => likeness(cluster, couple)));
  while (seeded.length < wanted) {
    const unusedId = Math.max(-1, ...seeded.map(({ archetype }) => archetype)) + 1;
    seeded.push(
      clusterOf(
        unusedId,
        best(couples, 1, (couple) => couple.weight * misfit(couple) ** 2),
      ),
    );
  }
  return seeded;
}

/**
 * Clusters couples as k-means would, but around lines instead of points, so that who spoke first does not matter.
 * Each cluster starts from its former members, which is what keeps its id from one model to the next.
 * Unless `regroup` is set, those members stay, and only new couples are placed.
 */
export function findArchetypes(pairs: RelationEmbedding[], regroup: boolean): Cluster[] {
  const couples = couplesOf(pairs);
  let clusters = clustersOf(couples, ({ archetype }) => archetype);
  if (!regroup && clusters.length > 0) {
    return clustersOf(couples, (couple) => couple.archetype ?? nearest(clusters, couple).archetype);
  }
  clusters = withSeeds(clusters, couples);
  for (let step = 0; step < REFINEMENTS; step++) {
    clusters = clustersOf(couples, (couple) => nearest(clusters, couple).archetype);
  }
  return clusters;
}
