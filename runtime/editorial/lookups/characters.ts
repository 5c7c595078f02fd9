import { PART_SIZE } from "../../../dashboards/queries/query.js";
import type { Character } from "../../../schemas/records.js";
import { raw, select, type Selector, sql } from "../../analytics/sql.js";
import { NotFound, Refusal } from "../refusal.js";
import { quoted } from "../wording.js";
import { hasName, nearest, theNearestAre } from "./nearest.js";

export type CharacterNames = Pick<Character, "character" | "aliases" | "walkOn" | "mergedInto"> & { name: string };

export const SIZE = raw(PART_SIZE);

export const CHARACTER_NAMES = raw("character, ifNull(displayName, character) AS name, aliases, walkOn, mergedInto");

/** The largest parts first. */
export const charactersOf = (tables: Selector, scope: string): Promise<CharacterNames[]> =>
  select(
    tables,
    sql`SELECT ${CHARACTER_NAMES} FROM characters WHERE scope = ${scope} ORDER BY ${SIZE} DESC, character`,
  );

const namesOf = ({ character, name, aliases }: CharacterNames) => [character, name, ...aliases];

/** The one character who has this key, or else this display name, or else this alias. `where` names their scope. */
export function characterNamed(text: string, characters: readonly CharacterNames[], where: string): CharacterNames {
  const current = characters.filter(({ mergedInto }) => mergedInto === null);
  const readings = [
    () => characters.filter(({ character }) => character === text),
    () => current.filter(({ character, name, walkOn }) => !walkOn && hasName(text, [character, name])),
    () => current.filter((each) => hasName(text, namesOf(each))),
  ];
  for (const reading of readings) {
    const found = reading();
    if (found.length === 1) return found[0]!;
    if (found.length === 0) continue;
    const keys = found.slice(0, 10).map(({ character }) => quoted(character));
    throw new Refusal(
      `${found.length} characters of ${where} are called ${quoted(text)}. Give one of ${keys.join(", ")}.`,
    );
  }
  const names = nearest(text, current, namesOf).map(({ character, name, walkOn }) => (walkOn ? character : name));
  throw new NotFound(`${where} has no character called ${quoted(text)}.${theNearestAre(names)}`);
}
