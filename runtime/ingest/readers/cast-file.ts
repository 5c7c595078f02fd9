import { OverLimit, readerLimits } from "../../../operators/scripts/limits.js";
import { squeeze } from "../../../operators/scripts/lines.js";
import { fieldRenamer } from "../../../operators/scripts/tables/table.js";
import { toCast } from "../../../schemas/document.js";
import { InputError } from "../../../schemas/errors.js";
import { limits } from "../../../schemas/limits.js";
import { type CastItem, type Refusal, refusal } from "../items.js";
import { counted, type Fields, fieldsOf, itemsIn, listIn } from "../fields.js";
import type { ReadOptions } from "../options.js";

const castTable = {
  headings: {
    series: ["series|show"],
    name: ["character(?:name)?", "name|role"],
    aliases: ["(?:alias(?:es)?|aka|alsoknownas|(?:other|alt|alternative|alternate|nick)names?)\\d*"],
    gender: ["gender|sex"],
    age: ["age"],
  },
  required: ["name"] as const,
  lists: ["aliases"] as const,
};

const tidy = (name: unknown) => (typeof name === "string" ? squeeze(name) : name);

const asInTable = fieldRenamer(castTable.headings);

/** A member as people write one: a name alone, or fields whose aliases may be one text and whose age may be digits. */
function memberOf(entry: unknown): Fields {
  const { name, aliases, age, ...fields } =
    typeof entry === "string" ? ({ name: entry } as Fields) : asInTable(fieldsOf(entry));
  return {
    name: tidy(name),
    aliases: typeof aliases === "string" ? itemsIn(aliases) : aliases,
    age: counted(age),
    ...fields,
  };
}

/** The entries of `{"series", "members"}`, of a bare list, or of an object from each name to its aliases. */
function entriesOf(value: unknown): { series?: unknown; entries: unknown[] } {
  if (Array.isArray(value)) return { entries: value };
  const { series, cast, characters, members = cast ?? characters } = fieldsOf(value);
  if (Array.isArray(members)) return { series, entries: members };
  const named = Object.entries(value as Fields);
  if (named.length === 0 || !named.every(([, aliases]) => Array.isArray(aliases))) {
    throw new InputError('expected a list of members, or an object with "members"');
  }
  return { entries: named.map(([name, aliases]) => ({ name, aliases })) };
}

/** The cast of a record: a list, or names in one text. One member past the limit is enough to refuse it. */
export function membersOf(cast: unknown): unknown {
  const entries = typeof cast === "string" ? itemsIn(cast) : cast;
  return Array.isArray(entries) ? entries.slice(0, limits.castSize + 1).map(memberOf) : entries;
}

function checkedMember(entry: unknown, index: number): Fields {
  const member = memberOf(entry);
  const { name, age, row } = member;
  const place = row ? `row ${row}` : `member ${index + 1}`;
  if (name == null || name === "") throw new InputError(`${place} has no name`);
  if (age == null || Number.isInteger(age)) return member;
  throw new InputError(`the age ${JSON.stringify(age)} of ${place} is not a whole number: correct it or leave it out`);
}

/** Each series' members. Entries that repeat a name, one for each alias, are one member. */
function castsOf(entries: unknown[], fallback: unknown): Map<unknown, Map<unknown, Fields>> {
  const casts = new Map<unknown, Map<unknown, Fields>>(entries.length === 0 ? [[fallback, new Map()]] : []);
  for (const [index, entry] of entries.entries()) {
    const member = checkedMember(entry, index);
    // A spreadsheet's row of sums.
    if (member.row && index === entries.length - 1 && /^total:?$/i.test(String(member.name))) break;
    const series = tidy(member.series ?? fallback);
    const cast = casts.get(series) ?? casts.set(series, new Map()).get(series)!;
    const same = cast.get(member.name) ?? { ...member, aliases: [] };
    for (const alias of [member.aliases ?? []].flat()) (same.aliases as unknown[]).push(alias);
    same.gender ??= member.gender;
    same.age ??= member.age;
    if (cast.set(member.name, same).size > limits.castSize) {
      throw new OverLimit("its cast", limits.castSize, "members", "leave out the walk-ons");
    }
  }
  return casts;
}

/** Reads JSON or a table, which may have a column for the series. */
export async function castsIn(
  path: string,
  options: ReadOptions,
  fallback?: string,
): Promise<Array<CastItem | Refusal>> {
  try {
    const { series, entries } = entriesOf(await listIn(path, castTable, options, readerLimits.castFileBytes));
    const casts = castsOf(entries, series ?? options.series ?? fallback);
    if (casts.has(undefined)) throw new InputError("it does not say whose cast it is: give --series");
    return [...casts].map(([name, members]) => ({
      type: "cast",
      place: path,
      cast: toCast({ series: name, members: [...members.values()] }),
    }));
  } catch (error) {
    return [refusal(path, error)];
  }
}
