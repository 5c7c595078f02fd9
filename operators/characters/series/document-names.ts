import type { Appearance, Extraction } from "../../../schemas/records.js";

export interface NamedAppearance extends Omit<Appearance, "tuples"> {
  turns: number;
  /** The places in `characters` of those who speak just before or after it. */
  interlocutors: number[];
}

/** What `resolveCharacters` needs of one extraction. */
export interface DocumentNames extends Pick<Extraction, "document" | "kind" | "series"> {
  /** Equal for a script and the summary that retells it. */
  work: string;
  characters: NamedAppearance[];
}

export function namesOf({ document, kind, series, characters: appearances, turns }: Extraction): DocumentNames {
  const characters = appearances.map(({ tuples: _tuples, ...names }): NamedAppearance => ({
    turns: 0,
    interlocutors: [],
    ...names,
  }));
  const placeOf = new Map(characters.map(({ name }, place) => [name, place]));
  const meet = (one: number, other: number) => {
    const { interlocutors } = characters[one]!;
    if (!interlocutors.includes(other)) interlocutors.push(other);
  };
  let previous: number | undefined;
  turns.forEach(({ speaker, scene }, index) => {
    const place = placeOf.get(speaker);
    if (place !== undefined) characters[place]!.turns++;
    if (place !== undefined && previous !== undefined && place !== previous && scene === turns[index - 1]!.scene) {
      meet(place, previous);
      meet(previous, place);
    }
    previous = place;
  });
  return { document, kind, series, work: document, characters };
}
