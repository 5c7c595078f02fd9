/** Uniform in [0, 1). */
export type Random = () => number;

/** Spreads the bits of a 32-bit number, so that neighbouring inputs give unrelated outputs. */
export function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return (twice ^ (twice >>> 15)) >>> 0;
}

export function seededRandom(seed: number): Random {
  let state = scramble(seed);
  return () => scramble((state = (state + 0x9e3779b9) | 0)) / 2 ** 32;
}

export function shuffled<Item>(items: readonly Item[], random: Random): Item[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const other = Math.floor(random() * (last + 1));
    [result[last], result[other]] = [result[other]!, result[last]!];
  }
  return result;
}

/** Uniform noise with a mean of zero and this standard deviation. */
export const noise = (length: number, deviation: number, random: Random): Float32Array =>
  new Float32Array(length).map(() => (random() - 0.5) * Math.sqrt(12) * deviation);
