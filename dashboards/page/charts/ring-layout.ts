import { contactOf, groupOf, mainKindOf, type Pair } from "../parts/kinds.js";

// Everyone in a regular cast talks to everyone, so forces pull them into one knot. On a ring no name covers another,
// and a character stays in about the same place from season to season.

const LINKS_PER_CHARACTER = 2.1;

const isBond = (pair: Pair) => ["family", "love"].includes(groupOf(mainKindOf(pair)));

/** Each character's total contact, the largest first. */
export function largestParts(pairs: Pair[], count: number): Map<string, number> {
  const totals = new Map<string, number>();
  for (const pair of pairs) {
    for (const each of [pair.subject, pair.object]) totals.set(each, (totals.get(each) ?? 0) + contactOf(pair));
  }
  return new Map([...totals].toSorted(([, a], [, b]) => b - a).slice(0, count));
}

/** Family, lovers and enemies, then each character's busiest pair, then the busiest of the rest. */
export function linksAmong(cast: Map<string, number>, busiestFirst: Pair[]): Pair[] {
  const among = busiestFirst.filter(({ subject, object }) => cast.has(subject) && cast.has(object));
  const telling = among.filter((pair) => isBond(pair) || mainKindOf(pair) === "enemy");
  const own = [...cast.keys()].flatMap(
    (each) => among.find(({ subject, object }) => [subject, object].includes(each)) ?? [],
  );
  return [...new Set([...own, ...telling, ...among])].slice(0, Math.round(LINKS_PER_CHARACTER * cast.size));
}

/** Puts each newcomer where the ring's links stay shortest, so that families sit together. */
export function seat(newcomers: string[], links: Pair[], seated: string[] = []): string[] {
  const weighted = links.map((pair) => ({ ...pair, weight: Math.sqrt(contactOf(pair)) * (isBond(pair) ? 4 : 1) }));
  const length = (ring: string[]) =>
    weighted.reduce((sum, { subject, object, weight }) => {
      const [a, b] = [ring.indexOf(subject), ring.indexOf(object)];
      return a < 0 || b < 0 ? sum : sum + weight * Math.min(Math.abs(a - b), ring.length - Math.abs(a - b));
    }, 0);
  let ring = seated;
  for (const newcomer of newcomers.filter((each) => !seated.includes(each))) {
    const options = ring.map((_, index) => ring.toSpliced(index + 1, 0, newcomer));
    const lengths = options.map(length);
    ring = options[lengths.indexOf(Math.min(...lengths))] ?? [newcomer];
  }
  return ring;
}
