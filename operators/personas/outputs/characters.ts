import type { Assignment, Character, Shift } from "../../../schemas/records.js";
import type { Part, ResolvedScope } from "../../archive/resolved-scope.js";
import { groupBy, total } from "../../lists.js";
import { lastingPersonas } from "./shifts.js";
import { sharesOf, topShares } from "./persona-estimate.js";

const MIXTURE_SIZE = 8;

function storyOf(timeline: Assignment[], personas: number): Pick<Character, "persona" | "mixture" | "shifts"> {
  if (timeline.length === 0) return { persona: null, mixture: [], shifts: [] };
  if (timeline.length === 1) return { persona: timeline[0]!.persona, mixture: sharesOf(timeline[0]!), shifts: [] };
  const means = new Float64Array(personas);
  for (const { persona, probability } of timeline.flatMap(sharesOf)) means[persona]! += probability / timeline.length;
  const path = lastingPersonas(timeline, personas);
  const shifts = timeline.flatMap(({ document, kind }, step): Shift[] =>
    step > 0 && path[step] !== path[step - 1] ? [{ document, kind, from: path[step - 1]!, to: path[step]! }] : [],
  );
  return { persona: path.at(-1)!, mixture: topShares(means, MIXTURE_SIZE), shifts };
}

/** A character's part in one document, with what is published of it. */
interface Entry extends Part {
  work: string;
  assignment: Assignment;
}

const worksAmong = (entries: Entry[]) => new Set(entries.map(({ work }) => work)).size;

function characterOf({ scope, series }: ResolvedScope, entries: Entry[], personas: number): Character {
  const { name, displayName, aliases, gender, walkOn } = entries[0]!.character;
  const assignments = entries.map(({ assignment }) => assignment);
  const { persona, mixture, shifts } = storyOf(assignments.filter((each) => each.persona !== null), personas);
  const appearances = worksAmong(entries.filter(({ present }) => present));
  return {
    scope,
    series,
    character: name,
    persona,
    mixture,
    appearances,
    tuples: total(assignments, ({ tuples }) => tuples),
    lastShift: shifts.at(-1) ?? null,
    shifts,
    mergedInto: null,
    modelVersion: assignments.reduce((latest, { modelVersion }) => Math.max(latest, modelVersion), 0),
    displayName,
    aliases,
    gender,
    walkOn,
    mentions: worksAmong(entries) - appearances,
    personaName: null,
    probability: 0,
    vector: [],
    traits: {},
    traitEvidence: [],
    corrections: [...new Set(assignments.flatMap(({ corrections }) => corrections))],
  };
}

/**
 * The characters of one scope, from the published assignments of each of its documents' parts.
 * A published character whose name now stands for another stays as a pointer to that one.
 */
export function charactersOf(
  scope: ResolvedScope,
  assignments: Assignment[][],
  published: Character[],
  personas: number,
): Character[] {
  const entries = scope.documents.flatMap(({ parts, work }, index) =>
    parts.map((part, place): Entry => ({ ...part, work, assignment: assignments[index]![place]! })),
  );
  const byCharacter = groupBy(entries, ({ character }) => character.name);
  const pointers = published.flatMap((former): Character[] => {
    const heir = !byCharacter.has(former.character) && entries.find(({ names }) => names.includes(former.character));
    if (!heir) return [];
    const emptied = { persona: null, mixture: [], appearances: 0, mentions: 0, tuples: 0, lastShift: null, shifts: [] };
    return [{ ...former, ...emptied, mergedInto: heir.character.name, corrections: heir.character.corrections }];
  });
  return [...Array.from(byCharacter.values(), (own) => characterOf(scope, own, personas)), ...pointers];
}
