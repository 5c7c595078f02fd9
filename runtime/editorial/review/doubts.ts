import type { Correction } from "../../../schemas/correction.js";
import type { Suggestion } from "../../../schemas/editorial/review.js";
import { pairPhraseOf } from "../../../schemas/kind-phrases.js";
import { type KindName, PROBABLE } from "../../../schemas/kinds.js";
import type { PersonaNames } from "../lookups/personas.js";
import { excerpt, percent } from "../wording.js";
import { largest, LEADS, type Part, type ScopeParts } from "./scope-parts.js";

export interface Doubt extends Pick<Suggestion, "type" | "question" | "reason"> {
  about: Part[];
  correction: Correction;
  /** How much hangs on the answer, beside others of its type. */
  weight: number;
}

/** An answer that is less likely than this is no suggestion. */
const PLAUSIBLE = { persona: 0.15, kind: 0.35 };

function doubtfulNames(scope: ScopeParts): Doubt[] {
  const partOf = (key: string) => scope.parts.find(({ character }) => character === key)!;
  return scope.doubtfulNames.map(({ reason, ...suggested }): Doubt => {
    const part = partOf(suggested.character);
    const other = suggested.type === "merge" ? partOf(suggested.into) : part;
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
          question: `Should ${part.displayName} be hidden, as no character?`,
        }
      : {
          ...common,
          type: "duplicate",
          about: [part, other],
          question: `Is ${part.displayName} the same person as ${other.displayName}?`,
        };
  });
}

function unsurePersonas(scope: ScopeParts, personas: PersonaNames): Doubt[] {
  return largest(scope.parts, LEADS).flatMap((part): Doubt[] => {
    const [likeliest] = part.mixture;
    if (!likeliest || likeliest.probability < PLAUSIBLE.persona) return [];
    const shares = part.mixture.map(({ persona, probability }) => `${personas.of(persona)} ${percent(probability)}`);
    return [
      {
        type: "unsure-persona",
        about: [part],
        question: `Is ${part.displayName}'s persona ${personas.of(likeliest.persona)}?`,
        reason: `No persona is clear: ${shares.join(", ")}.`,
        correction: { type: "persona", scope: part.scope, character: part.character, persona: likeliest.persona },
        weight: part.size,
      },
    ];
  });
}

function unsureRelationships(scope: ScopeParts): Doubt[] {
  const leads = new Map(largest(scope.parts, LEADS).map((part) => [part.character, part]));
  return scope.pairs.flatMap(({ subject, object, kinds: [likeliest], size }): Doubt[] => {
    const [one, other] = [leads.get(subject), leads.get(object)];
    if (!one || !other || !likeliest) return [];
    const { kind, probability, evidence } = likeliest;
    if (probability >= PROBABLE || probability < PLAUSIBLE.kind) return [];
    return [
      {
        type: "unsure-relationship",
        about: [one, other],
        question: `Are ${one.displayName} and ${other.displayName} ${pairPhraseOf(kind)}?`,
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
