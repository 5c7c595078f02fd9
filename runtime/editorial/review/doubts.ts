import { reviewCharacters } from "../../../operators/characters/series/review.js";
import type { Correction } from "../../../schemas/correction.js";
import type { Suggestion } from "../../../schemas/editorial/review.js";
import { pairPhraseOf } from "../../../schemas/kind-phrases.js";
import { type KindName, PROBABLE } from "../../../schemas/kinds.js";
import type { PersonaNames } from "../lookups/personas.js";
import { excerpt, percent } from "../wording.js";
import { LEADS, MAIN_PARTS, type Part, type ScopeParts } from "./scope-parts.js";

export interface Doubt extends Pick<Suggestion, "type" | "question" | "reason"> {
  about: Part[];
  correction: Correction;
  /** How much hangs on the answer, beside others of its type. */
  weight: number;
}

/** A smaller part is not worth an editor's time. */
const SMALLEST_PART = 5;
/** An answer that is less likely than this is no suggestion. */
const PLAUSIBLE = { persona: 0.15, kind: 0.35 };

const largest = ({ parts }: ScopeParts, count: number) =>
  parts.slice(0, count).filter(({ size }) => size >= SMALLEST_PART);

/** A likely duplicate of a main part, or a main part that may be no one. Two who deal with each other are two. */
function doubtfulNames(scope: ScopeParts): Doubt[] {
  const byKey = new Map(scope.parts.map((part) => [part.character, part]));
  const mains = new Set(largest(scope, MAIN_PARTS));
  const reviewed = scope.parts.map((part) => ({ displayName: part.name, ...part }));
  const knows = (one: string, other: string) => scope.partners.get(one)?.includes(other) ?? false;
  const meet = (one: string, other: string) => knows(one, other) || knows(other, one);
  return reviewCharacters(reviewed, meet).flatMap(({ reason, ...suggested }): Doubt | [] => {
    const part = byKey.get(suggested.character)!;
    const other = suggested.type === "merge" ? byKey.get(suggested.into)! : part;
    if (!mains.has(part) && !mains.has(other)) return [];
    const common = {
      reason: `${reason[0]!.toUpperCase()}${reason.slice(1)}.`,
      correction: { ...suggested, scope: part.scope },
      weight: Math.sqrt(part.size * other.size),
    };
    return other === part
      ? {
          ...common,
          type: "doubtful-character",
          about: [part],
          question: `Should ${part.name} be hidden, as no character?`,
        }
      : {
          ...common,
          type: "duplicate",
          about: [part, other],
          question: `Is ${part.name} the same person as ${other.name}?`,
        };
  });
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
        weight: part.size,
      },
    ];
  });
}

function unsureRelationships(scope: ScopeParts): Doubt[] {
  const leads = new Map(largest(scope, LEADS).map((part) => [part.character, part]));
  return scope.pairs.flatMap(({ subject, object, kinds: [likeliest], size }): Doubt[] => {
    const [one, other] = [leads.get(subject), leads.get(object)];
    if (!one || !other || !likeliest) return [];
    const { kind, probability, evidence } = likeliest;
    if (probability >= PROBABLE || probability < PLAUSIBLE.kind) return [];
    return [
      {
        type: "unsure-relationship",
        about: [one, other],
        question: `Are ${one.name} and ${other.name} ${pairPhraseOf(kind)}?`,
        reason: `That is the likeliest kind, at ${percent(probability)}.${evidence.text && ` ${excerpt(evidence.text)}`}`,
        correction: { type: "relationship", scope: one.scope, subject, object, kinds: [kind as KindName] },
        weight: Math.min(size, one.size, other.size),
      },
    ];
  });
}

export const doubtsOf = (scope: ScopeParts, personas: PersonaNames): Doubt[] => [
  ...doubtfulNames(scope),
  ...unsurePersonas(scope, personas),
  ...unsureRelationships(scope),
];
