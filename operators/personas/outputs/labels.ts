import { LIGHT_VERBS } from "../../../schemas/light-verbs.js";
import type { Weighted } from "../../../schemas/records.js";
import { personNouns, relationNouns } from "../../lexicon/person-nouns.js";
import { wordSet } from "../../lexicon/word-lists.js";

const VERBS = 3;
/** In bits of PMI. A weaker noun would describe few of the members. */
const LEAST_NOUN_WEIGHT = 1;

/** They give only a sex or an age, which the profile's features already do. */
const lightNouns =
  wordSet(`man woman boy girl guy lady male female person adult elder baby infant kid teen teenager youth
  youngster protagonist narrator`);

/** A label stands beside the name of every member, of whom few would deserve these. The profile's words keep them. */
const sexualWords = wordSet("rape molest rapist prostitute whore hooker courtesan pimp stripper");

export const isTellingVerb = (word: string): boolean => !LIGHT_VERBS.has(word) && !sexualWords.has(word);

/** Everyone is someone's kin, and most members of a persona rich in wives are not one. */
export const isTellingNoun = (word: string): boolean =>
  personNouns.has(word) && ![relationNouns, lightNouns, sexualWords].some((words) => words.has(word));

/** At most one word for each persona and one persona for each word. The strongest ties choose first. */
function ownWords(rankings: Weighted[][]): Array<string | undefined> {
  const ties = rankings.flatMap((words, persona) => words.map((word) => ({ ...word, persona })));
  const own = rankings.map((): string | undefined => undefined);
  const taken = new Set<string>();
  for (const { name, persona } of ties.sort((one, other) => other.weight - one.weight)) {
    if (own[persona] !== undefined || taken.has(name)) continue;
    own[persona] = name;
    taken.add(name);
  }
  return own;
}

/**
 * Such as "investigate, question, arrest (detective)", from each persona's ranked verbs and nouns.
 * No two labels begin alike: a persona that is left without a verb of its own begins with its id.
 */
export function labelPersonas(verbs: Weighted[][], nouns: Weighted[][]): string[] {
  const ownVerbs = ownWords(verbs);
  const ownNouns = ownWords(nouns.map((ranked) => ranked.filter(({ weight }) => weight >= LEAST_NOUN_WEIGHT)));
  return verbs.map((ranked, persona) => {
    const lead = ownVerbs[persona] ?? `persona ${persona}`;
    const words = [...new Set([lead, ...ranked.map(({ name }) => name)])].slice(0, VERBS).join(", ");
    return ownNouns[persona] ? `${words} (${ownNouns[persona]})` : words;
  });
}
