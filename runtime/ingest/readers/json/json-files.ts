import { OverLimit, readerLimits } from "../../../../operators/scripts/limits.js";
import { InputError, messageOf } from "../../../../schemas/errors.js";
import { parseJson } from "../../../parse-json.js";
import { fieldsOf, isObject } from "../../fields.js";
import { linesIn, textIn } from "../../files.js";
import { type Item, refusal } from "../../items.js";
import type { FileContext } from "../file-context.js";
import { recordItem, unreadableRecord } from "../record.js";
import { episodesIn } from "../tables.js";
import { worksIn } from "./catalogues.js";
import { areSpeeches, SAMPLE_SIZE, speechesWithin, type SpeechRow, speechRow, speechTable } from "./speeches.js";

/** A value of a file, or the text of a line and why it is none. */
type Entry = { place: string } & ({ value: unknown } | { json: string; error: unknown });

const ID = /"id"\s{0,9}:\s{0,9}(?:"([^"\\]+)"|(\d+))/i;

function entryOf(place: string, json: string): Entry {
  try {
    return { place, value: parseJson(json) };
  } catch (error) {
    return { place, json, error };
  }
}

function scriptsOf(rows: readonly SpeechRow[], place: string, file: FileContext): AsyncGenerator<Item> {
  const options = { ...file.options, kind: "script" as const };
  return episodesIn({ text: speechTable(rows, options.columns), place, file: { ...file, options } });
}

/** Keeps the speeches that belong to no record with an id, since they make their documents together. */
class Speeches {
  readonly rows: SpeechRow[] = [];
  private length = 0;

  add(rows: readonly SpeechRow[]): void {
    for (const row of rows) {
      this.rows.push(row);
      for (const cell of Object.values(row)) this.length += cell.length + 1;
    }
    if (this.rows.length > readerLimits.rows) throw new OverLimit("it", readerLimits.rows, "speeches", "split it");
    if (this.length > readerLimits.fileBytes)
      throw new OverLimit("it", readerLimits.fileBytes >> 20, "MiB", "split it");
  }
}

async function* itemsOfRecord(
  entry: Entry,
  file: FileContext,
  speeches: Speeches,
  scene?: string,
): AsyncGenerator<Item> {
  const { place } = entry;
  if ("error" in entry) {
    const [, quoted, id = quoted] = ID.exec(entry.json) ?? [];
    return yield refusal(place, entry.error, unreadableRecord(entry.json, id, file, file.options.kind));
  }
  try {
    const { id, kind } = Array.isArray(entry.value) ? { id: undefined, kind: undefined } : fieldsOf(entry.value);
    const mayHoldSpeeches = kind === undefined && file.options.kind !== "summary";
    const rows = mayHoldSpeeches ? speechesWithin(entry.value, file.options.columns, scene ? { scene } : {}) : [];
    if (rows.length > 0 && id == null) return speeches.add(rows);
    if (rows.length > 0) return yield* scriptsOf(rows, place, { ...file, given: { ...file.given, id: String(id) } });
    const works = worksIn(entry.value);
    for (const [index, work] of works.entries()) {
      yield await recordItem(works.length > 1 ? `${place}, work ${index + 1}` : place, work, file);
    }
  } catch (error) {
    yield refusal(place, error);
  }
}

/** The opening entries show whether each is a speech or a document. */
async function* itemsOf(
  opening: Entry[],
  rest: AsyncIterable<Entry> | Entry[],
  file: FileContext,
): AsyncGenerator<Item> {
  const values = opening.flatMap((entry) => ("value" in entry && isObject(entry.value) ? [entry.value] : []));
  const isFlat = file.options.kind !== "summary" && areSpeeches(values, file.options.columns);
  const speeches = new Speeches();
  let number = 0;
  for (const entries of [opening, rest]) {
    for await (const entry of entries) {
      if (!isFlat) yield* itemsOfRecord(entry, file, speeches, `${++number}`);
      else if ("value" in entry) speeches.add([speechRow(entry.value)]);
      else throw new InputError(`${entry.place.slice(file.path.length + 2)}: ${messageOf(entry.error)}`);
    }
  }
  if (speeches.rows.length > 0) yield* scriptsOf(speeches.rows, file.path, file);
}

async function* entriesIn({ path, options }: FileContext): AsyncGenerator<Entry> {
  let isFirst = true;
  for await (const [line, number] of linesIn(path, options.encoding)) {
    if (isFirst && /^\s*(?:\[|\{\s*$)/.test(line))
      throw new InputError("it is JSON, not JSON Lines: give --format json");
    if (line.includes("\0")) throw new InputError("it holds binary data: save it as text");
    isFirst = false;
    yield entryOf(`${path}, line ${number}`, line);
  }
  if (isFirst) throw new InputError("it is empty");
}

export async function* jsonLinesIn(file: FileContext): AsyncGenerator<Item> {
  const entries = entriesIn(file);
  const opening: Entry[] = [];
  for (let next; opening.length < SAMPLE_SIZE && !(next = await entries.next()).done;) opening.push(next.value);
  yield* itemsOf(opening, entries, file);
}

/** Reads a JSON file of documents, of a catalogue's works or of speeches. */
export async function* jsonIn(file: FileContext): AsyncGenerator<Item> {
  const text = await textIn(file.path, file.options.encoding);
  if (/^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(text.slice(0, 1 << 20))) return yield* jsonLinesIn(file);
  if (!/^\s*\[/.test(text)) return yield* itemsOf([entryOf(file.path, text)], [], file);
  const records = parseJson(text) as unknown[];
  file.expect(records.length);
  yield* itemsOf(
    records.map((value, index) => ({ place: `${file.path}, record ${index + 1}`, value })),
    [],
    file,
  );
}
