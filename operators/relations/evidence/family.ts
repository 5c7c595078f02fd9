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

export interface StatedTie {
  first: string;
  second: string;
  /** What the first is to the second. */
  kinds: Array<{ kind: KindName; evidence: RelationEvidence | null }>;
}

interface Tie {
  kind: KindName;
  to: string;
  evidence: RelationEvidence | null;
}

/** Both passages if one document has them. Neither says it outright. */
function bothOf(one: RelationEvidence | null, other: RelationEvidence | null): RelationEvidence | null {
  const cited = one ?? other;
  const texts = [one, other].flatMap((each) => (each && each.document === cited?.document ? [each.text] : []));
  return cited && { ...cited, text: [...new Set(texts)].join("\n"), stated: false };
}

/** The stated ties of one cast, and what follows from them. */
export class Family {
  /** By character: what they are to each other character. */
  private readonly ties = new Map<string, Tie[]>();

  constructor(stated: Iterable<StatedTie>) {
    for (const { first, second, kinds } of stated) {
      for (const { kind, evidence } of kinds) {
        this.add(first, { kind, to: second, evidence });
        this.add(second, { kind: INVERSE_KIND[kind], to: first, evidence });
      }
    }
  }

  /** What one is to the other by way of a third. */
  kindsOf(subject: string, object: string): Couple["inferred"] {
    const kinds: Couple["inferred"] = {};
    for (const { kind, to, evidence } of this.chainsFrom(subject)) if (to === object) kinds[kind] ??= evidence();
    return kinds;
  }

  /** They are a couple even if they never meet. */
  siblingsOf(name: string): string[] {
    return this.chainsFrom(name).flatMap(({ kind, to }) => (kind === "sibling" && to !== name ? [to] : []));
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

  private chainsFrom(name: string) {
    return this.tiesOf(name).flatMap((first) =>
      this.tiesOf(first.to).flatMap((second) => {
        const kind = outcomes.get(`${first.kind} ${second.kind}`);
        return kind ? [{ kind, to: second.to, evidence: () => bothOf(first.evidence, second.evidence) }] : [];
      }),
    );
  }

  private tiesOf(name: string): Tie[] {
    return this.ties.get(name) ?? [];
  }

  private add(name: string, tie: Tie): void {
    if (this.tiesOf(name).length < MAX_TIES_FOLLOWED) this.ties.set(name, [...this.tiesOf(name), tie]);
  }
}
