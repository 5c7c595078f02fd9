import { workInScope } from "../../../schemas/keys.js";
import type { Pair } from "../../../schemas/records.js";
import { parseName, shortens } from "../../characters/names/name.js";
import { groupBy } from "../../lists.js";
import { pairKey } from "../pairs/pair-keys.js";

export interface PairLabel {
  /** Needed only where the same two names occur in several. */
  series?: string;
  subject: string;
  object: string;
  label: string;
}

/** The character of that name, or else the only one whose name is a shorter or longer form of it. */
function characterNamed(given: string, characters: string[]): string | undefined {
  const name = parseName(given);
  const exact = characters.find((character) => parseName(character).key === name.key);
  const alike = characters.filter(
    (character) => shortens(parseName(character), name) || shortens(name, parseName(character)),
  );
  return exact ?? (alike.length === 1 ? alike[0] : undefined);
}

/** The label of each pair by its `pairKey`. A pair that was given two different labels is in dispute, and gets none. */
export function matchLabels(labels: PairLabel[], pairs: Pair[]): Map<string, string> {
  const matches = [...groupBy(pairs, ({ series }) => series)].flatMap(([series, ofSeries]) => {
    const characters = [...new Set(ofSeries.flatMap(({ subject, object }) => [subject, object]))];
    const keys = new Set(ofSeries.map(pairKey));
    return labels
      .filter((row) => !row.series || row.series === (workInScope(series) ?? series))
      .map(({ label, ...names }) => {
        const [subject = "", object = ""] = [names.subject, names.object].map((name) =>
          characterNamed(name, characters),
        );
        return { key: pairKey({ series, subject, object }), label };
      })
      .filter(({ key }) => keys.has(key));
  });
  const agreed = [...groupBy(matches, ({ key }) => key).values()].filter((rows) =>
    rows.every(({ label }) => label === rows[0]!.label),
  );
  return new Map(agreed.map(([row]) => [row!.key, row!.label]));
}
