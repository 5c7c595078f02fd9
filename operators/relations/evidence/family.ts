import { INVERSE_KIND, type KindName } from "../../../schemas/kinds.js";
import type { RelationEvidence } from "../../../schemas/records.js";
import type { Couple } from "./couple.js";
import type { Evidence } from "./features.js";

/** If A is the first to C, and C is the second to B, then A is the third to B. */
const CHAINS: Array<[KindName, KindName, KindName]> = [
  ["child", "parent", "sibling"],
  ["sibling", "sibling", "sibling"],
  ["parent", "child", "spouse"],
  ["spouse", "parent", "parent"],
  ["parent", "sibling", "parent"],
  ["parent", "parent", "relative"],
  ["sibling", "parent", "relative"],
  ["parent", "spouse", "relative"],
  ["sibling", "spouse", "relative"],
  ["friend", "friend", "friend"],
  ["subordinate", "superior", "colleague"],
];

const outcomes = new Map(
  CHAINS.flatMap(([first, second, third]): Array<[string, KindName]> => [
    [`${first} ${second}`, third],
    [`${INVERSE_KIND[second]} ${INVERSE_KIND[first]}`, INVERSE_KIND[third]],
  ]),
);

/** No one has more ties than this but a king or a misread crowd, and every two of them would be a couple. */
const MAX_TIES_FOLLOWED = 24;

/** What a character is said to be to another. */
export interface Tie {
  kind: KindName;
  to: string;
  evidence: RelationEvidence | null;
}

/** What is read of a character. */
export interface Tied {
  ties: readonly Tie[];
  partners: Iterable<string>;
}

const followed = (ties: readonly Tie[]) => ties.slice(0, MAX_TIES_FOLLOWED);

const kindsIn = (ties: readonly Tie[]) => [...new Set(ties.map(({ kind }) => kind))].sort().join();

/** Both passages if one document has them. Neither says it outright. */
function bothOf(one: RelationEvidence | null, other: RelationEvidence | null): RelationEvidence | null {
  const cited = one ?? other;
  const texts = [one, other].flatMap((each) => (each && each.document === cited?.document ? [each.text] : []));
  return cited && { ...cited, text: [...new Set(texts)].join("\n"), stated: false };
}

/** The stated ties of one cast, and what follows from them. */
export class Family {
  constructor(private readonly members: { get(name: string): Tied }) {}

  /** What one is to the other by way of a third. */
  kindsOf(subject: string, object: string): Couple["inferred"] {
    const kinds: Couple["inferred"] = {};
    for (const first of this.tiesOf(subject)) {
      for (const second of this.tiesOf(first.to)) {
        const kind = second.to === object && outcomes.get(`${first.kind} ${second.kind}`);
        if (kind) kinds[kind] ??= bothOf(first.evidence, second.evidence);
      }
    }
    return kinds;
  }

  /** What the rest of the cast says of a couple, as features. */
  featuresOf(first: string, second: string): NonNullable<Evidence["context"]> {
    return [[first, second] as const, [second, first] as const].flatMap(([own, other], side) => {
      const elsewhere = this.tiesOf(own).filter(({ to }) => to !== other);
      const features = [
        ...Object.keys(this.kindsOf(own, other)).map((kind) => `tie:inferred ${kind}`),
        ...elsewhere.map(({ kind }) => `tie:elsewhere ${kind}`),
      ];
      return [...new Set(features)].sort().map((feature): [string, number] => [feature, side]);
    });
  }

  /** Whether a couple already has all that this family says of it. */
  describes({ first, second, kin, inferred }: Couple): boolean {
    return (
      JSON.stringify([kin, inferred]) === JSON.stringify([this.featuresOf(first, second), this.kindsOf(first, second)])
    );
  }

  /** The pairs of which it may say something else than it did while these characters had these former ties. */
  *pairsAffectedSince(former: ReadonlyMap<string, readonly Tie[]>): Iterable<[string, string]> {
    const everTiedTo = (name: string) =>
      new Set([...(former.get(name) ?? []), ...this.members.get(name).ties].map(({ to }) => to));
    for (const [name, ties] of former) {
      const [before, after] = [followed(ties), this.tiesOf(name)];
      const moved = [...before, ...after].filter((tie) => before.includes(tie) !== after.includes(tie));
      if (moved.length === 0) continue;
      const others = everTiedTo(name);
      // A tie is the first or the second link of a chain.
      for (const to of new Set(moved.map((tie) => tie.to))) {
        for (const end of everTiedTo(to)) yield [name, end];
        for (const start of others) yield [start, to];
      }
      for (const other of others) yield [name, other];
      if (kindsIn(before) !== kindsIn(after)) for (const other of this.members.get(name).partners) yield [name, other];
    }
  }

  private tiesOf(name: string): Tie[] {
    return followed(this.members.get(name).ties);
  }
}
