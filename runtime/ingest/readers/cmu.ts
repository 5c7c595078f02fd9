import { existsSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { InputError } from "../../../schemas/errors.js";
import { limits } from "../../../schemas/limits.js";
import type { CastMember } from "../../../schemas/records.js";
import { parseJson } from "../../parse-json.js";
import { linesIn } from "../files.js";
import { type Item, refusal } from "../items.js";
import { type Fields, fieldsOf } from "../fields.js";
import { documentOf } from "./record.js";
import type { FileContext } from "./file-context.js";

const SIDE_FILES = /^(?:(?:movie|character)\.metadata\.tsv|(?:name|tvtropes)\.clusters\.txt)(?:\.gz)?$/;

const fileIn = (folder: string, name: string) =>
  [name, `${name}.gz`].map((each) => join(folder, each)).find(existsSync);

const plotsBeside = (path: string) => fileIn(dirname(path), "plot_summaries.txt");

export const isCmuPlots = (path: string): boolean => /^plot_summaries\.txt(?:\.gz)?$/.test(basename(path));

/** The file of plots that this file of a CMU Movie Summary Corpus folder belongs with. */
export const cmuPlotsOf = (path: string): string | undefined =>
  SIDE_FILES.test(basename(path)) || isCmuPlots(path) ? plotsBeside(path) : undefined;

async function eachRow({ path, options }: FileContext, name: string, take: (cells: string[]) => void): Promise<void> {
  const table = fileIn(dirname(path), name);
  if (!table) return;
  try {
    for await (const [line] of linesIn(table, options.encoding)) take(line.split("\t"));
  } catch (error) {
    throw new InputError(`${table} cannot be read: ${refusal(table, error).cause}`);
  }
}

async function filmsOf(file: FileContext): Promise<Map<string, Fields>> {
  const films = new Map<string, Fields>();
  await eachRow(file, "movie.metadata.tsv", ([id = "", , title, date = "", , , , , genres]) => {
    const released = /^\d{4}(?:-\d\d){0,2}/.exec(date)?.[0];
    films.set(id, { title, released, genres: genres ? Object.values(fieldsOf(parseJson(genres))) : [] });
  });
  return films;
}

async function castsOf(file: FileContext): Promise<Map<string, Map<string, CastMember>>> {
  const casts = new Map<string, Map<string, CastMember>>();
  await eachRow(file, "character.metadata.tsv", ([id = "", , , written = "", , gender, , , , years = ""]) => {
    const name = written.trim();
    if (!name || name.length > limits.nameLength) return;
    // Wrong dates of birth leave some ages below zero or in the hundreds.
    const age = /^(?:\d\d?|1[01]\d)(?:\.0)?$/.test(years) ? Number(years) : null;
    const cast = casts.get(id) ?? casts.set(id, new Map()).get(id)!;
    if (!cast.has(name)) cast.set(name, { name, aliases: [], gender: gender || null, age });
  });
  return casts;
}

/** Reads the plots of a CMU Movie Summary Corpus folder, joined by Wikipedia id to their films and casts. */
export async function* cmuCorpusIn(file: FileContext): AsyncGenerator<Item> {
  const films = await filmsOf(file);
  const casts = await castsOf(file);
  for await (const [line, number] of linesIn(file.path, file.options.encoding)) {
    const place = `${file.path}, line ${number}`;
    const [opening, id] = /^(\d+)(?:\t|$)/.exec(line) ?? [];
    try {
      if (!opening || !id) throw new InputError("expected a Wikipedia id, a tab and a plot");
      const cast = [...(casts.get(id)?.values() ?? [])];
      yield await documentOf(
        place,
        { id, kind: "summary", text: line.slice(opening.length), cast, ...films.get(id) },
        file,
      );
    } catch (error) {
      yield refusal(place, error);
    }
  }
}
