import { partsOf } from "../../../schemas/keys.js";
import { INVERSE_KIND, type KindName } from "../../../schemas/kinds.js";
import type { ResolvedScope } from "../../archive/resolved-scope.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { type Couple, coupleKeyOf } from "./couple.js";
import type { StatedTie } from "./family.js";

interface Member {
  displayName: string;
  corrections: string[];
  /** Those with whom they make a couple. */
  partners: Set<string>;
}

/** What is kept of a scope, so that a change to it can be traced to the couples that it bears on. */
export interface ScopeState {
  /** By `documentKey`: the fingerprint at which each document was counted. */
  documents: Map<string, number>;
  /** By the character's key. */
  members: Map<string, Member>;
  /** These two are by the couple's key. */
  ties: Map<string, StatedTie>;
  corrected: Map<string, KindName[]>;
}

export const blankScope = (): ScopeState => ({
  documents: new Map(),
  members: new Map(),
  ties: new Map(),
  corrected: new Map(),
});

/** Brings the members up to date, and gives the keys of the couples whose names have changed. */
export function followCast({ scope, documents }: ResolvedScope, { members }: ScopeState): string[] {
  const cast = new Map<string, SeriesCharacter>();
  for (const { parts } of documents) for (const { character } of parts) cast.set(character.name, character);
  const changed: string[] = [];
  for (const name of new Set([...members.keys(), ...cast.keys()])) {
    const [known, character] = [members.get(name), cast.get(name)];
    if (known?.displayName === character?.displayName && known?.corrections.join() === character?.corrections.join())
      continue;
    const partners = known?.partners ?? new Set();
    if (character)
      members.set(name, { displayName: character.displayName, corrections: character.corrections, partners });
    else members.delete(name);
    for (const partner of partners) changed.push(coupleKeyOf(scope, name, partner));
  }
  return changed;
}

/** Brings the editors' kinds up to date, and gives the keys of the couples for which they have changed. */
export function followCorrections({ scope, corrections }: ResolvedScope, state: ScopeState): string[] {
  const former = state.corrected;
  state.corrected = new Map();
  for (const correction of corrections) {
    if (correction.type !== "relationship") continue;
    const { subject, object, kinds } = correction;
    if (subject === object || !state.members.has(subject) || !state.members.has(object)) continue;
    state.corrected.set(
      coupleKeyOf(scope, subject, object),
      subject < object ? kinds : kinds.map((kind) => INVERSE_KIND[kind]),
    );
  }
  return [...former.keys(), ...state.corrected.keys()].filter(
    (key) => former.get(key)?.join() !== state.corrected.get(key)?.join(),
  );
}

/** What a couple takes from its scope. */
export function standingOf(
  key: string,
  { members, corrected }: ScopeState,
): Pick<Couple, "displayNames" | "corrected" | "corrections"> {
  const [, first, second] = partsOf(key) as [string, string, string];
  const ofCharacters = [first, second].flatMap((name) => members.get(name)?.corrections ?? []);
  return {
    displayNames: [members.get(first)?.displayName ?? first, members.get(second)?.displayName ?? second],
    corrected: corrected.get(key) ?? null,
    corrections: [...new Set([...ofCharacters, ...(corrected.has(key) ? ["relationship"] : [])])].sort(),
  };
}
