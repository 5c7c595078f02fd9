import { INVERSE_KIND, type KindName, PROBABLE } from "../../schemas/kinds.js";
import type { Exchange, Pair, RelationArchetype, RelationEmbedding } from "../../schemas/records.js";
import { textOrder } from "../../schemas/story-order.js";
import { best } from "../lists.js";
import { type Probabilities, UNDIRECTED_KINDS } from "./kinds/probabilities.js";

const PLURALS: Partial<Record<KindName, string>> = {
  parent: "parents and children",
  enemy: "enemies",
  superior: "superiors and subordinates",
  teacher: "teachers and students",
};

/** The tones of a kind, coldest first, with the warmth at which each next one begins. */
const tonesOf = (kind: KindName) =>
  kind === "enemy"
    ? { names: ["bitter", "wary", "friendly"], edges: [-0.5, -0.1] }
    : /^(colleague|superior)$/.test(kind)
      ? { names: ["quarrelling", "businesslike", "friendly"], edges: [-0.05, 0.25] }
      : { names: ["strained", "easygoing", "devoted"], edges: [0.15, 0.55] };

const TONES = 3;
const SHOWN = { pairs: 8, exchanges: 5 };
/** More are kept than shown, so that a removal need not send anyone looking for the next best. */
const TYPICAL_KEPT = 32;

/** A kind and a tone, so that an archetype has one id and one name in every archive. Null when no kind is probable. */
export function archetypeOf(probabilities: Probabilities, warmth: number): number | null {
  const either = (kind: KindName) => Math.max(probabilities[kind], probabilities[INVERSE_KIND[kind]]);
  const kind = best(UNDIRECTED_KINDS, 1, either)[0]!;
  if (either(kind) < PROBABLE) return null;
  return UNDIRECTED_KINDS.indexOf(kind) * TONES + tonesOf(kind).edges.filter((edge) => warmth >= edge).length;
}

function labelOf(archetype: number): string {
  const kind = UNDIRECTED_KINDS[Math.floor(archetype / TONES)]!;
  return `${tonesOf(kind).names[archetype % TONES]} ${PLURALS[kind] ?? `${kind}s`}`;
}

interface TypicalCouple {
  key: string;
  pair: Pair;
  exchange: Exchange | undefined;
  score: number;
}

/** By archetype: how many couples it has, and the most typical of them, the best first. */
export type ArchetypeMembers = Map<number, { size: number; typical: TypicalCouple[] }>;

export function leaveArchetype(members: ArchetypeMembers, key: string, archetype: number): void {
  const { size, typical } = members.get(archetype)!;
  if (size === 1) members.delete(archetype);
  else members.set(archetype, { size: size - 1, typical: typical.filter((couple) => couple.key !== key) });
}

/** `record` is of the whole story, in the direction to be shown. */
export function joinArchetype(members: ArchetypeMembers, key: string, record: RelationEmbedding): void {
  const { series, subject, object, kinds, exchanges, bigrams, interactions, archetype } = record;
  const { size, typical } = members.get(archetype!) ?? { size: 0, typical: [] };
  const score = kinds[0]!.probability ** 2 * Math.log(2 + bigrams + interactions);
  const joined = [...typical, { key, pair: { series, subject, object }, exchange: exchanges[0], score }];
  joined.sort((one, other) => other.score - one.score || textOrder(one.key, other.key));
  members.set(archetype!, { size: size + 1, typical: joined.slice(0, TYPICAL_KEPT) });
}

export function describeArchetypes(members: ArchetypeMembers, modelVersion: number): RelationArchetype[] {
  return Array.from(members, ([archetype, { size, typical }]) => {
    // One long series would fill the list, so each work's best comes before any work's second.
    const rankInWork = (couple: TypicalCouple) =>
      typical.filter(({ pair }) => pair.series === couple.pair.series).indexOf(couple);
    const shown = best(typical, SHOWN.pairs, (couple) => -rankInWork(couple));
    const exchanges = shown.flatMap(({ exchange }) => exchange ?? []).slice(0, SHOWN.exchanges);
    return {
      archetype,
      label: labelOf(archetype),
      size,
      pairs: shown.map(({ pair }) => pair),
      exchanges,
      modelVersion,
    };
  });
}
