import type { CastMember } from "../../../schemas/records.js";
import { isDescription } from "../names/labels.js";
import { type Name, namesOfMember } from "../names/name.js";
import { genderIn, nameSpelled, type Occurrence } from "./occurrences.js";

/** The evidence for one name. Counts are of documents. */
export interface NameCount {
  documents: number;
  /** Where it is the name under which the character is listed, and not an alias. */
  asMainName: number;
  asLabel: number;
  /** Whether a summary or a cast gives it, which is surer than a guess at who a speech means. */
  isStated: boolean;
  /** The name as it was read out of the series' cast, if it was. */
  inCast: Name | null;
  spellings: Map<string, number>;
}

/** A label such as `DOCTOR` has a part of its own when it has this many turns in a script. */
const largePartTurns = 12;

/** Prose gives "Iron Man" its capitals, and "the man" none. */
export const isDescribed = ({ appearance: { name, speaks, inCast } }: Occurrence): boolean =>
  !inCast && (speaks ? isDescription(nameSpelled(name)) : /^the \p{Ll}/u.test(name));

const noTotals = { size: 0, turns: 0, speaking: 0, largeParts: 0, present: 0, described: 0, listed: 0, F: 0, M: 0 };
const totalNames = Object.keys(noTotals) as Array<keyof typeof noTotals>;

/** Sums over some occurrences. They do not depend on order, so a new episode's are simply added to the series'. */
export class NameCounts {
  private constructor(
    /** By `Name.key`. */
    readonly names = new Map<string, NameCount>(),
    /** `size` is mentions and turns. Those after `turns` count occurrences. */
    readonly totals = { ...noTotals },
  ) {}

  static of(occurrences: Iterable<Occurrence>, member: CastMember | null = null): NameCounts {
    const counts = new NameCounts();
    for (const occurrence of occurrences) counts.count(occurrence);
    if (!member) return counts;
    for (const spelling of [member.name, ...member.aliases]) counts.spelled(spelling);
    for (const name of namesOfMember(member)) Object.assign(counts.entry(name.key), { inCast: name, isStated: true });
    return counts;
  }

  plus(other: NameCounts): NameCounts {
    const sum = new NameCounts(new Map(this.names), { ...this.totals });
    for (const total of totalNames) sum.totals[total] += other.totals[total];
    for (const [key, count] of other.names) {
      const known = sum.names.get(key);
      sum.names.set(key, known ? sumOf(known, count) : count);
    }
    return sum;
  }

  private count(occurrence: Occurrence): void {
    const { name, aliases, mentions, turns, speaks, present, inCast } = occurrence.appearance;
    const { totals } = this;
    const gender = genderIn(occurrence);
    if (gender) totals[gender]++;
    totals.size += 1 + mentions + turns;
    totals.turns += turns;
    totals.speaking += Number(speaks);
    totals.largeParts += Number(turns >= largePartTurns);
    totals.present += Number(present);
    totals.described += Number(isDescribed(occurrence));
    totals.listed += Number(inCast);
    const isStated = occurrence.source.kind === "summary";
    const main = this.spelled(name);
    main.documents++;
    main.asMainName++;
    main.asLabel += Number(speaks);
    main.isStated ||= isStated || inCast;
    for (const spelling of aliases) {
      const alias = this.spelled(spelling);
      if (alias !== main) alias.documents++;
      alias.isStated ||= isStated;
    }
  }

  private spelled(spelling: string): NameCount {
    const count = this.entry(nameSpelled(spelling).key);
    count.spellings.set(spelling, (count.spellings.get(spelling) ?? 0) + 1);
    return count;
  }

  private entry(key: string): NameCount {
    let count = this.names.get(key);
    if (!count) {
      count = { documents: 0, asMainName: 0, asLabel: 0, isStated: false, inCast: null, spellings: new Map() };
      this.names.set(key, count);
    }
    return count;
  }
}

function sumOf(one: NameCount, other: NameCount): NameCount {
  const spellings = new Map(one.spellings);
  for (const [spelling, uses] of other.spellings) spellings.set(spelling, (spellings.get(spelling) ?? 0) + uses);
  return {
    documents: one.documents + other.documents,
    asMainName: one.asMainName + other.asMainName,
    asLabel: one.asLabel + other.asLabel,
    isStated: one.isStated || other.isStated,
    inCast: one.inCast ?? other.inCast,
    spellings,
  };
}

/** "La Forge" says more than `LAFORGE`, and `O'BRIEN` more than "O'brien", which is only how the parser was given it. */
function worthOf(spelling: string): number {
  if (!/\p{Ll}/u.test(spelling)) return 2;
  return /^\p{Lu}.*\p{Lu}/u.test(spelling) && !/\p{Lu}{2}|\p{Lu}-\p{Lu}-/u.test(spelling) ? 100 : 1;
}

/** The commonest spelling, weighted by what its case says. Null for a name that was only read out of a cast entry. */
export function usualSpelling({ spellings }: NameCount): string | null {
  if (spellings.size <= 1) return spellings.keys().next().value ?? null;
  const ranked = [...spellings].sort(
    ([one, uses], [other, otherUses]) =>
      otherUses * worthOf(other) - uses * worthOf(one) || one.length - other.length || (one < other ? -1 : 1),
  );
  return ranked[0]![0];
}
