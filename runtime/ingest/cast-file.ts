import { squeeze } from "../../operators/scripts/lines.js";
import { toCast } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import { type FoundCast, type Refusal, refusal } from "./found.js";
import { counted, type Fields, fieldsOf, listIn } from "./lists.js";
import type { ReadOptions } from "./options.js";

const castTable = {
  headings: {
    series: ["series|show"],
    name: ["character(?:name)?", "name|role"],
    aliases: ["alias(?:es)?|aka|alsoknownas|othernames"],
    gender: ["gender|sex"],
    age: ["age"],
  },
  required: ["name"] as const,
};

const tidy = (name: unknown) => (typeof name === "string" ? squeeze(name) : name);

/** A member as people write one: a name alone, or fields whose aliases may be one text and whose age may be digits. */
export function memberOf(entry: unknown): Fields {
  const { name, aliases, age, ...fields } = typeof entry === "string" ? ({ name: entry } as Fields) : fieldsOf(entry);
  const list = typeof aliases === "string" ? aliases.match(/[^,;|\s][^,;|]*/g)?.map(tidy) : aliases;
  return { ...fields, name: tidy(name), aliases: list, age: counted(age) };
}

/** Reads `{"series", "members"}`, a bare list of members, or a table, which may have a column for the series. */
export async function castsIn(
  path: string,
  options: ReadOptions,
  fallback?: string,
): Promise<Array<FoundCast | Refusal>> {
  try {
    const value = await listIn(path, castTable, options);
    const { series, members } = Array.isArray(value) ? ({ members: value } as Fields) : fieldsOf(value);
    if (!Array.isArray(members)) throw new InputError('expected a list of members, or an object with "members"');
    const own = series ?? options.series ?? fallback;
    const casts = new Map<unknown, Fields[]>(members.length === 0 ? [[own, []]] : []);
    for (const member of members.map(memberOf)) {
      const name = tidy(member.series ?? own);
      if (!casts.has(name)) casts.set(name, []);
      casts.get(name)!.push(member);
    }
    if (casts.has(undefined)) throw new InputError("it does not say whose cast it is: give --series");
    return [...casts].map(([name, list]) => ({
      type: "cast",
      place: path,
      cast: toCast({ series: name, members: list }),
    }));
  } catch (error) {
    return [refusal(path, error)];
  }
}
