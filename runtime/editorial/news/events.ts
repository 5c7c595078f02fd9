import type { NewsEvent } from "../../../schemas/editorial/news.js";
import { pairPhraseOf } from "../../../schemas/kind-phrases.js";
import { isWedding } from "../../../schemas/kinds.js";
import type { Kind, Shift, TurningPoint } from "../../../schemas/records.js";
import type { PersonaNames } from "../lookups/personas.js";
import { counted, listed } from "../wording.js";

export interface Someone {
  scope: string;
  character: string;
  name: string;
}

interface NamedPair {
  scope: string;
  subject: string;
  object: string;
  subjectName: string;
  objectName: string;
}

const NEWCOMERS_NAMED = 4;

export function newCharacter(
  { scope, character, name }: Someone,
  { kind, document, personaName }: { kind: Kind; document: string; personaName: string | null },
): NewsEvent {
  const sentence = `${name}${personaName === null ? "" : ` (${personaName})`} is new.`;
  return { type: "new-character", scope, kind, document, character, name, personaName, sentence };
}

export function personaShift({ scope, character, name }: Someone, shift: Shift, personas: PersonaNames): NewsEvent {
  const [fromName, toName] = [personas.of(shift.from), personas.of(shift.to)];
  const sentence = `${name}'s persona shifts from ${fromName} to ${toName}.`;
  return { type: "persona-shift", scope, character, name, ...shift, fromName, toName, sentence };
}

function changeInWords({ from, to, warmthBefore, warmthAfter }: TurningPoint): string {
  if (from === to) return `grow ${warmthAfter > warmthBefore ? "warmer" : "colder"}`;
  return isWedding({ from, to }) ? "marry" : `go from ${pairPhraseOf(from)} to ${pairPhraseOf(to)}`;
}

export function turningPoint(
  { scope, subject, object, subjectName, objectName }: NamedPair,
  point: TurningPoint,
): NewsEvent {
  const sentence = `${subjectName} and ${objectName} ${changeInWords(point)}.`;
  return { type: "turning-point", scope, subject, object, subjectName, objectName, ...point, sentence };
}

/** One episode's events in a few sentences. The newcomers come in order of size. */
export function summaryOf(events: readonly NewsEvent[]): string {
  const newcomers = events.filter((event) => event.type === "new-character");
  const unnamed = newcomers.length - NEWCOMERS_NAMED;
  const names = newcomers.slice(0, NEWCOMERS_NAMED).map(({ name }) => name);
  const arrivals =
    newcomers.length > 1
      ? [`${listed([...names, ...(unnamed > 0 ? [counted(unnamed, "smaller part")] : [])])} are new.`]
      : newcomers.map(({ sentence }) => sentence);
  const changes = events.filter(({ type }) => type !== "new-character").map(({ sentence }) => sentence);
  return [...arrivals, ...changes].join(" ") || "No one is new, and no shift or turn has been found here.";
}
