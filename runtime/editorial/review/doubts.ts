import {
  givenNamesAgree,
  type Name,
  namesClash,
  nearlyEqual,
  parseName,
  shortens,
} from "../../../operators/characters/names/name.js";
import { genderOf, gendersClash } from "../../../operators/lexicon/word-lists.js";
import type { Correction } from "../../../schemas/correction.js";
import type { Suggestion } from "../../../schemas/editorial/review.js";
import { keyOf } from "../../../schemas/keys.js";
import { pairPhraseOf } from "../../../schemas/kind-phrases.js";
import { type KindName, PROBABLE } from "../../../schemas/kinds.js";
import type { PersonaNames } from "../lookups/personas.js";
import { counted, percent, quoted } from "../wording.js";
import type { Part, ScopeParts } from "./scope-parts.js";

export interface Doubt extends Pick<Suggestion, "type" | "question" | "reason"> {
  about: Part[];
  correction: Correction;
  /** How much of the archive hangs on the answer, in the units of a part's size. */
  weight: number;
}

/** Names are checked among this many of a scope's largest parts, and answers among `LEADS`. */
export const MAIN_PARTS = 40;
const LEADS = 8;
/** A smaller part is not worth an editor's time. */
const SMALLEST_PART = 5;
/** An answer that is less likely than this is no suggestion. */
const PLAUSIBLE = { persona: 0.15, kind: 0.3 };

const largest = ({ parts }: ScopeParts, count: number) =>
  parts.slice(0, count).filter(({ size }) => size >= SMALLEST_PART);

/** Why two names may be one person's, if they may. */
function resemblance(one: Name, other: Name): string | undefined {
  if (one.suffix !== other.suffix) return undefined;
  if (one.key === other.key) return "are the same name";
  const [first, second] = [one.words.join(""), other.words.join("")];
  if (first !== second && nearlyEqual(first, second)) return "differ by one letter";
  if (namesClash(one, other)) return undefined;
  if (shortens(one, other) || shortens(other, one)) return "may be two forms of one name";
  const areGiven =
    one.titles.length + other.titles.length === 0 && Math.min(one.words.length, other.words.length) === 1;
  return areGiven && givenNamesAgree(one.words[0]!, other.words[0]!) ? "may be two forms of one given name" : undefined;
}

/** Two who talk to each other, or act on each other, are two. */
function duplicates(scope: ScopeParts): Doubt[] {
  const met = new Set(scope.pairs.map(({ subject, object }) => keyOf(subject, object)));
  const names = scope.parts.map((part) => ({ part, name: parseName(part.name) }));
  const mains = names.slice(0, largest(scope, MAIN_PARTS).length);
  return names.flatMap(({ part, name }, rank) =>
    mains
      .slice(0, rank)
      .flatMap(({ part: main, name: mainName }): Doubt[] => {
        const why = resemblance(name, mainName);
        if (!why || met.has(keyOf(main.character, part.character))) return [];
        if (gendersClash(genderOf(part.gender), genderOf(main.gender))) return [];
        return [
          {
            type: "duplicate",
            about: [part, main],
            question: `Is ${part.name} the same person as ${main.name}?`,
            reason: `${quoted(part.name)} and ${quoted(main.name)} ${why}, and the two never meet.`,
            correction: { type: "merge", scope: part.scope, character: part.character, into: main.character },
            weight: Math.sqrt(part.size * main.size),
          },
        ];
      })
      .slice(0, 1),
  );
}

function doubtfulCharacters(scope: ScopeParts): Doubt[] {
  const tied = new Set(
    scope.pairs.flatMap(({ subject, kinds }) => (kinds.some(({ evidence }) => evidence.stated) ? subject : [])),
  );
  return largest(scope, MAIN_PARTS)
    .filter(({ character, gender, words }) => gender === null && words === 0 && !tied.has(character))
    .map((part) => ({
      type: "doubtful-character",
      about: [part],
      question: `Should ${part.name} be hidden, as no character?`,
      reason: `It is named in ${counted(part.appearances + part.mentions, "work")}, but never speaks, is never "he" or "she", and is nobody's kin or friend.`,
      correction: { type: "hide", scope: part.scope, character: part.character },
      weight: part.size,
    }));
}

function unsurePersonas(scope: ScopeParts, personas: PersonaNames): Doubt[] {
  return largest(scope, LEADS).flatMap((part): Doubt[] => {
    const [likeliest] = part.mixture;
    if (part.persona !== null || !likeliest || likeliest.probability < PLAUSIBLE.persona) return [];
    const shares = part.mixture
      .slice(0, 3)
      .map(({ persona, probability }) => `${personas.of(persona)} ${percent(probability)}`);
    return [
      {
        type: "unsure-persona",
        about: [part],
        question: `Is ${part.name}'s persona ${personas.of(likeliest.persona)}?`,
        reason: `No persona is clear: ${shares.join(", ")}.`,
        correction: { type: "persona", scope: part.scope, character: part.character, persona: likeliest.persona },
        weight: part.size / 4,
      },
    ];
  });
}

function unsureRelationships(scope: ScopeParts): Doubt[] {
  const leads = new Map(largest(scope, LEADS).map((part) => [part.character, part]));
  return scope.pairs.flatMap(({ subject, object, kinds: [likeliest], size }): Doubt[] => {
    const [one, other] = [leads.get(subject), leads.get(object)];
    if (!one || !other || subject > object || !likeliest) return [];
    const { kind, probability, evidence } = likeliest;
    if (probability >= PROBABLE || probability < PLAUSIBLE.kind) return [];
    return [
      {
        type: "unsure-relationship",
        about: [one, other],
        question: `Are ${one.name} and ${other.name} ${pairPhraseOf(kind)}?`,
        reason: `That is the likeliest kind, at only ${percent(probability)}.${evidence.text && ` ${quoted(evidence.text)}`}`,
        correction: { type: "relationship", scope: one.scope, subject, object, kinds: [kind as KindName] },
        weight: Math.min(size, one.size, other.size) / 4,
      },
    ];
  });
}

export const doubtsOf = (scope: ScopeParts, personas: PersonaNames): Doubt[] => [
  ...duplicates(scope),
  ...doubtfulCharacters(scope),
  ...unsurePersonas(scope, personas),
  ...unsureRelationships(scope),
];
