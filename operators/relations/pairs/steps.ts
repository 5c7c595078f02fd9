export interface Observation {
  value: number;
  weight: number;
}

const LEVELS = 12;

/**
 * The step function that fits the observations best, as its value at each of them. It minimises the weighted squared
 * error plus `costOfStep` for each step, by Viterbi's algorithm over a grid of levels, in time linear in their number.
 */
export function fitSteps(observations: readonly Observation[], costOfStep: number): number[] {
  const least = observations.reduce((sofar, { value }) => Math.min(sofar, value), Infinity);
  const most = observations.reduce((sofar, { value }) => Math.max(sofar, value), -Infinity);
  const grid = Array.from({ length: LEVELS }, (_, level) => least + ((most - least) * level) / (LEVELS - 1));
  const origins = new Uint8Array(observations.length * LEVELS);
  const costs = new Float64Array(LEVELS);
  let cheapest = 0;
  for (let at = 0; at < observations.length; at++) {
    const { value, weight } = observations[at]!;
    const origin = cheapest;
    const stepping = costs[cheapest]! + costOfStep;
    cheapest = 0;
    for (let level = 0; level < LEVELS; level++) {
      const staying = costs[level]!;
      const error = value - grid[level]!;
      origins[at * LEVELS + level] = staying <= stepping ? level : origin;
      costs[level] = Math.min(staying, stepping) + weight * error * error;
      if (costs[level]! < costs[cheapest]!) cheapest = level;
    }
  }
  const fitted = observations.map(() => 0);
  for (let at = observations.length - 1, level = cheapest; at >= 0; at--) {
    fitted[at] = grid[level]!;
    level = origins[at * LEVELS + level]!;
  }
  return fitted;
}
