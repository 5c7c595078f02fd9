import { resolveAll } from "../../operators/archive/resolve-all.js";
import type { ResolvedScope } from "../../operators/archive/resolved-scope.js";
import type { SeriesCharacter } from "../../operators/characters/series/resolve-characters.js";
import { best, groupBy, total } from "../../operators/lists.js";
import { type PartTerms, partTermsOf } from "../../operators/personas/encoder/part-terms.js";
import { linesIn } from "../../runtime/ingest/files.js";
import type { Extraction } from "../../schemas/records.js";
import { type Label, LABELS } from "./labels.js";

/** A series or a film, as the encoder reads it. */
export interface Work {
  name: string;
  isSeries: boolean;
  characters: Array<{ character: SeriesCharacter; parts: PartTerms[]; label?: Label }>;
}

/** Who is who in files that `dramatis extract` printed. */
export async function scopesIn(files: string[]): Promise<ResolvedScope[]> {
  const scopes: ResolvedScope[][] = [];
  for (const file of files) {
    const extractions: Extraction[] = [];
    for await (const [line] of linesIn(file)) extractions.push({ ...JSON.parse(line), links: [] });
    scopes.push(resolveAll(extractions));
  }
  return scopes.flat();
}

const labelsByWork = groupBy(LABELS, ({ work }) => work);

const wordsIn = (name: string): string[] =>
  name
    .toLowerCase()
    .replace(/['’.]/g, "")
    .match(/[\p{L}\d]+/gu) ?? [];

export function workOf({ series, documents }: ResolvedScope): Work {
  const name = series ?? documents[0]!.document;
  const entries = documents.flatMap((document) => {
    const terms = partTermsOf(document, document.read());
    return document.parts.map(({ character, names }, place) => ({
      character,
      names,
      part: { ...terms[place]!, passages: [] },
    }));
  });
  const characters = Array.from(groupBy(entries, ({ character }) => character.name).values(), (own) => {
    const { character } = own[0]!;
    const spellings = [character.name, ...character.aliases, ...new Set(own.flatMap(({ names }) => names))];
    return { character, parts: own.map(({ part }) => part), spellings: spellings.map(wordsIn) };
  });
  const labels = new Map<object, Label>();
  for (const label of labelsByWork.get(name) ?? []) {
    const wanted = wordsIn(label.character);
    const named = characters.filter(({ spellings }) =>
      spellings.some((words) => wanted.every((word) => words.includes(word))),
    );
    const [largest] = best(named, 1, ({ parts }) => total(parts, ({ size }) => size));
    if (largest && !labels.has(largest)) labels.set(largest, label);
  }
  return {
    name,
    isSeries: series !== null,
    characters: characters.map((each) => ({ character: each.character, parts: each.parts, label: labels.get(each) })),
  };
}

/** The regression is given it in training and never afterwards, so that no term has to stand in for it. */
export const genderSign = ({ gender }: SeriesCharacter): number => (gender === "F" ? 1 : gender === "M" ? -1 : 0);
