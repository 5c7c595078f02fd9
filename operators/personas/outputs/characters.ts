import type { Assignment, Character, Shift } from "../../../schemas/records.js";
import { groupBy } from "../../lists.js";
import { timelineOrder } from "../../timeline.js";
import { lastingPersonas } from "./shifts.js";
import { sharesOf, topShares } from "./persona-estimate.js";

const MIXTURE_SIZE = 8;

/** A document may hold two names of one character, and a script and a summary may share an id. */
const appearanceOrder = (one: Assignment, other: Assignment): number =>
  timelineOrder(one, other) || (one.kind + one.character < other.kind + other.character ? -1 : 1);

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

function characterOf(appearances: Assignment[], personas: number): Character {
  const { scope, series, seriesCharacter } = appearances[0]!;
  const timeline = appearances.filter(({ persona }) => persona !== null).sort(appearanceOrder);
  const { persona, mixture, shifts } = storyOf(timeline, personas);
  return {
    scope,
    series,
    character: seriesCharacter,
    persona,
    mixture,
    appearances: appearances.length,
    tuples: appearances.reduce((sum, { tuples }) => sum + tuples, 0),
    lastShift: shifts.at(-1) ?? null,
    shifts,
    mergedInto: null,
    displayName: appearances[0]!.displayName,
    aliases: [],
    gender: null,
    walkOn: false,
    mentions: 0,
    personaName: null,
    probability: 0,
    vector: [],
    traits: {},
    traitEvidence: [],
    corrections: [],
    modelVersion: appearances.reduce((latest, { modelVersion }) => Math.max(latest, modelVersion), 0),
  };
}

/**
 * The characters of one scope. They follow from its published assignments alone, so they change only when those do.
 * A published character whose name now stands for another stays as a pointer to that one.
 */
export function charactersOf(assignments: Assignment[], published: Character[], personas: number): Character[] {
  const byCharacter = groupBy(assignments, ({ seriesCharacter }) => seriesCharacter);
  const pointers = published.flatMap((former): Character[] => {
    const heir =
      !byCharacter.has(former.character) && assignments.find(({ character }) => character === former.character);
    if (!heir) return [];
    const emptied = { persona: null, mixture: [], appearances: 0, tuples: 0, lastShift: null, shifts: [] };
    return [{ ...former, ...emptied, mergedInto: heir.seriesCharacter }];
  });
  return [...Array.from(byCharacter.values(), (appearances) => characterOf(appearances, personas)), ...pointers];
}
