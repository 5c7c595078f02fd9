import type { Character, Shift } from "../../../schemas/records.js";
import { topics } from "../../../schemas/topics.js";
import type { ResolvedScope } from "../../archive/resolved-scope.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { rounded } from "../../numbers.js";
import { type Story, wholeEvidence } from "../story/stories.js";
import { estimateOf, topShares } from "./persona-estimate.js";
import { type Tally, tallyOf } from "./tally.js";
import { isPortrayed, traitEvidenceOf, traitsOf } from "./traits.js";

const MIXTURE_SIZE = 8;

type Persona = Pick<Character, "persona" | "probability" | "mixture" | "shifts">;
type Portrait = Pick<Character, "vector" | "traits" | "traitEvidence">;

const NO_PERSONA: Persona = { persona: null, probability: 0, mixture: [], shifts: [] };
const NO_PORTRAIT: Portrait = { vector: [], traits: {}, traitEvidence: [] };

function personaOf({ stretches, entries, corrected }: Story): Persona {
  if (corrected !== undefined)
    return { persona: corrected, probability: 1, mixture: [{ persona: corrected, probability: 1 }], shifts: [] };
  const last = stretches.at(-1);
  if (!last) return NO_PERSONA;
  const shifts = stretches.slice(1).map(({ first, persona: to }, index): Shift => {
    const { document, kind } = entries.find(({ step }) => step === first)!.document;
    return { document, kind, from: stretches[index]!.persona, to };
  });
  const { persona, probability } = estimateOf(last);
  return { persona, probability, mixture: topShares(last.posterior, MIXTURE_SIZE), shifts };
}

/** By all their evidence, from before and after any shift. */
export function embeddingOfStory(story: Story): Float32Array | undefined {
  const evidence = wholeEvidence(story);
  return isPortrayed(evidence) ? story.classifier.encoder.embed(evidence, story.steps.at(-1)!.cast) : undefined;
}

function portraitOf(story: Story, { quotations }: Tally): Portrait {
  const { encoder } = story.classifier;
  const embedding = embeddingOfStory(story);
  if (!embedding) return NO_PORTRAIT;
  const traits = traitsOf(embedding, encoder);
  const vector = encoder.vector(embedding).map((value) => Math.fround(rounded(value)));
  return { vector, traits, traitEvidence: traitEvidenceOf(quotations, traits) };
}

export function characterOf({ scope, series }: ResolvedScope, story: Story, modelVersion: number): Character {
  const { character } = story;
  const tally = tallyOf(story.entries);
  const { name, displayName, aliases, gender, walkOn } = character;
  const persona = personaOf(story);
  const corrections = [...tally.corrections, ...character.corrections];
  return {
    scope,
    series,
    character: name,
    ...persona,
    appearances: story.steps.length,
    tuples: tally.tuples,
    lastShift: persona.shifts.at(-1) ?? null,
    mergedInto: null,
    modelVersion,
    displayName,
    aliases,
    gender,
    walkOn,
    mentions: tally.works - story.steps.length,
    personaName: null,
    ...portraitOf(story, tally),
    words: tally.words,
    corrections: [...new Set(story.corrected === undefined ? corrections : [...corrections, "persona"])],
  };
}

/** Of the published characters that are gone, one whose name now stands for another stays as a pointer to that one. */
export function pointersOf({ documents }: ResolvedScope, gone: Character[], modelVersion: number): Character[] {
  if (gone.length === 0) return [];
  const heirs = new Map<string, SeriesCharacter | undefined>(gone.map(({ character }) => [character, undefined]));
  for (const { characters } of documents) characters.forEach((heir, name) => heirs.has(name) && heirs.set(name, heir));
  return gone.flatMap((former): Character[] => {
    const heir = heirs.get(former.character);
    if (!heir) return [];
    const emptied = {
      ...NO_PERSONA,
      ...NO_PORTRAIT,
      personaName: null,
      appearances: 0,
      mentions: 0,
      tuples: 0,
      words: 0,
    };
    return [
      { ...former, ...emptied, lastShift: null, modelVersion, mergedInto: heir.name, corrections: heir.corrections },
    ];
  });
}

const { codec } = topics.characters;

export const saysTheSame = (published: Character, wanted: Character): boolean =>
  codec.encode(published).equals(codec.encode({ ...wanted, modelVersion: published.modelVersion }));
