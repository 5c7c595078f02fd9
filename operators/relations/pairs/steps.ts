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
  let costs = new Float64Array(LEVELS);
  observations.forEach(({ value, weight }, at) => {
    const before = costs;
    const cheapest = before.indexOf(Math.min(...before));
    const stepping = before[cheapest]! + costOfStep;
    costs = before.map((staying, level) => {
      origins[at * LEVELS + level] = staying <= stepping ? level : cheapest;
      return Math.min(staying, stepping) + weight * (value - grid[level]!) ** 2;
    });
  });
  const fitted: number[] = Array.from({ length: observations.length });
  for (let at = observations.length - 1, level = costs.indexOf(Math.min(...costs)); at >= 0; at--) {
    fitted[at] = grid[level]!;
    level = origins[at * LEVELS + level]!;
  }
  return fitted;
}
