import { type KindName, KINDS, PROBABLE } from "../../schemas/kinds.js";
import type { Character, Profile, RelationEmbedding } from "../../schemas/records.js";
import { plainName } from "../../schemas/search-text.js";
import { oneOf } from "../editorial/lookups/nearest.js";

type AnyOf<Item> = Item | readonly Item[];

/** A record must match every field that is given, and any one item of a list. */
export interface Filter {
  series?: AnyOf<string>;
  /** By its id or its name. */
  persona?: AnyOf<number | string>;
  /** What a pair's subject probably is to its object. */
  kind?: AnyOf<KindName>;
}

type Filtered = Partial<
  Pick<Character, "series" | "persona" | "personaName"> & Pick<Profile, "name"> & Pick<RelationEmbedding, "kinds">
>;

const listOf = <Item>(wanted: AnyOf<Item>) => [wanted].flat() as Item[];

export const matches = <Item>(wanted: AnyOf<Item> | undefined, actual: Item | null | undefined): boolean =>
  wanted === undefined || listOf(wanted).includes(actual as Item);

export function passes({ series, persona, kind }: Filter): (record: object) => boolean {
  const personas =
    persona === undefined
      ? undefined
      : listOf(persona).map((each) => (typeof each === "string" ? plainName(each) : each));
  const kinds = kind && listOf(kind).map((each) => oneOf("kind", each, KINDS));
  return (record: Filtered) => {
    const name = record.personaName ?? record.name;
    return (
      matches(series, record.series) &&
      (matches(personas, record.persona) || matches(personas, name && plainName(name))) &&
      (!kinds || (record.kinds ?? []).some((each) => each.probability >= PROBABLE && kinds.includes(each.kind)))
    );
  };
}
