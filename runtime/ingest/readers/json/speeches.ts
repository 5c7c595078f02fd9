import Papa from "papaparse";
import { quantile } from "../../../../operators/scripts/lines.js";
import { dialogueTable, workHeadings } from "../../../../operators/scripts/tables/dialogue-table.js";
import { type Columns, fieldRenamer } from "../../../../operators/scripts/tables/table.js";
import { InputError } from "../../../../schemas/errors.js";
import { type Fields, isObject } from "../../fields.js";
import { PROSE_FIELDS } from "../record.js";

/** One speech, with a cell for each of its plain fields and for what the records around it say of the work. */
export type SpeechRow = Record<string, string>;

/** How many records show whether a list holds speeches. */
export const SAMPLE_SIZE = 50;
const LONGEST_USUAL_SPEECH = 300;
const SPEAKER_FIELD = /^speakers?(?:_?(?:id|label|name))?$/i;
/** A speech may be a list of its lines. */
const LINES_FIELD = /^(?:text|lines?|dialog(?:ue)?|speech)$/i;
/** Transcription programs give the same words several times over: by speech, by word and by sentiment. */
const BY_SPEECH =
  /^(?:(?:audio_)?segments|utterances|monologues|turns|lines|dialog(?:ue)?|transcript|phrases|scenes)$/i;

const contextHeadings = { ...workHeadings, scene: dialogueTable.headings.scene };
const withContextNames = fieldRenamer(contextHeadings);
const withSpeechNames = fieldRenamer({ speaker: dialogueTable.headings.speaker, line: dialogueTable.headings.line });

function cellOf(name: string, value: unknown): string | undefined {
  if (SPEAKER_FIELD.test(name) && /^\d+$/.test(String(value))) return `Speaker ${value}`;
  const namesSpeaker = SPEAKER_FIELD.test(name) || name === "character";
  if (namesSpeaker && Array.isArray(value)) return value.map((each) => cellOf(name, each)).join(" & ");
  if (Array.isArray(value) && LINES_FIELD.test(name) && value.every((each) => typeof each === "string"))
    return value.join(" ");
  if (isObject(value)) return namesSpeaker ? cellOf(name, value.name ?? value.id) : undefined;
  return value == null || typeof value === "object" ? undefined : String(value);
}

function cellsOf(record: Fields): SpeechRow {
  // Rev gives a speech as its words and marks.
  const elements = Array.isArray(record.elements) && { text: record.elements.map((each) => each?.value).join("") };
  const cells = Object.entries({ ...elements, ...record }).map(([name, value]) => [name, cellOf(name, value)]);
  return Object.fromEntries(cells.filter(([, cell]) => cell !== undefined));
}

/** Whether records are speeches, which is a question only where a name and a text could also be a work's. */
export function areSpeeches(records: readonly unknown[], columns: Columns = {}): boolean {
  const sample = records.slice(0, SAMPLE_SIZE).filter(isObject).map(cellsOf);
  const rows = sample.map(withSpeechNames).filter(({ line }) => line !== undefined) as SpeechRow[];
  if (columns.speaker && sample.some((row) => columns.speaker! in row)) return true;
  if (rows.length <= sample.length / 2 || sample.some(({ kind }) => kind === "script" || kind === "summary"))
    return false;
  const fields = sample.flatMap((row) => Object.keys(row));
  const isTimed = fields.some((name) => /^start(?:_?time)?$/i.test(name)) && !fields.includes("title");
  if (isTimed || fields.some((name) => SPEAKER_FIELD.test(name) && name !== "speakers")) return true;
  const speakers = rows.flatMap(({ speaker }) => speaker ?? []);
  const isNamed =
    fields.some((name) => /^char(?:acter)?(?:_?name)?$/i.test(name)) || new Set(speakers).size < speakers.length;
  return (
    isNamed &&
    quantile(
      rows.map(({ line }) => line!.length),
      0.5,
    ) < LONGEST_USUAL_SPEECH
  );
}

function contextOf(record: Fields, outer: SpeechRow): SpeechRow {
  const named = withContextNames(cellsOf(record));
  const own = Object.keys(contextHeadings).flatMap((field) => (field in named ? [[field, named[field]]] : []));
  return { ...outer, ...Object.fromEntries(own) };
}

/** A speech's own fields win, under whatever names it gives them. */
export function speechRow(record: unknown, context: SpeechRow = {}): SpeechRow {
  const cells = isObject(record) ? cellsOf(record) : {};
  const outer = Object.entries(context);
  const own = outer.length > 0 ? withContextNames(cells) : {};
  return { ...Object.fromEntries(outer.filter(([field]) => !(field in own))), ...cells };
}

/** Joins the words that a program gives one by one. */
function asSpeeches(words: readonly SpeechRow[]): SpeechRow[] {
  const speeches: SpeechRow[] = [];
  for (const row of words) {
    const { speaker, line = "" } = withSpeechNames(row) as Partial<SpeechRow>;
    const last = speeches.at(-1);
    if (!line.trim()) continue;
    if (last && last.speaker === speaker) last.line += ` ${line}`;
    else speeches.push({ ...contextOf(row, {}), ...(speaker && { speaker }), line });
  }
  return speeches;
}

type SpeechTest = (records: readonly unknown[], name: string) => boolean;

function rowsWithin(value: unknown, holdsSpeeches: SpeechTest, outer: SpeechRow = {}, name = ""): SpeechRow[] {
  if (Array.isArray(value)) {
    if (holdsSpeeches(value, name)) return value.map((record) => speechRow(record, outer));
    const division = /^episodes$/i.test(name) ? "episode" : /^seasons$/i.test(name) ? "season" : "scene";
    return value.flatMap((part, index) => rowsWithin(part, holdsSpeeches, { ...outer, [division]: `${index + 1}` }));
  }
  const nested = isObject(value) ? Object.entries(value).filter(([, part]) => part && typeof part === "object") : [];
  if (nested.length === 0) return [];
  const context = contextOf(value as Fields, outer);
  const within = ([key, part]: [string, unknown]) => [key, rowsWithin(part, holdsSpeeches, context, key)] as const;
  const holding = (parts: typeof nested) => parts.map(within).filter(([, rows]) => rows.length > 0);
  const [preferred] = holding(nested.filter(([key]) => BY_SPEECH.test(key)));
  const [words] = preferred ? [] : holding(nested.filter(([key]) => key === "words"));
  if (words) return asSpeeches(words[1]);
  // Beside a text of its own, a record's quotations or reviews are not what it holds.
  const hasText = ["text", ...PROSE_FIELDS].some((field) => typeof (value as Fields)[field] === "string");
  const lists = preferred ? [preferred] : hasText ? [] : holding(nested.filter(([key]) => !BY_SPEECH.test(key)));
  if (lists.length === 1) return lists[0]![1];
  // An object from each episode's or scene's name to its speeches.
  return lists.flatMap(([key, rows]) =>
    rows.map((row) => ({ ...row, [/^(?:scene|act)/i.test(key) ? "scene" : "title"]: key })),
  );
}

const hasSpeech = (records: readonly unknown[]) =>
  records.some((record) => {
    const { speaker, line } = isObject(record) ? withSpeechNames(cellsOf(record)) : ({} as SpeechRow);
    return speaker !== undefined && line !== undefined;
  });

/**
 * The speeches at any depth within a value, such as a transcript's `segments` or a season's episodes and scenes. A
 * short scene may not show what it holds, so a list also counts if another of its name does.
 */
export function speechesWithin(value: unknown, columns?: Columns, outer?: SpeechRow): SpeechRow[] {
  const [sure, doubtful] = [new Set<string>(), new Set<string>()];
  const rows = rowsWithin(
    value,
    (records, name) => {
      const holds = areSpeeches(records, columns);
      (holds ? sure : doubtful).add(name);
      return holds;
    },
    outer,
  );
  if (![...sure].some((name) => doubtful.has(name))) return rows;
  return rowsWithin(
    value,
    (records, name) => areSpeeches(records, columns) || (sure.has(name) && hasSpeech(records)),
    outer,
  );
}

/** The speeches as a table of dialogue in CSV. */
export function speechTable(rows: readonly SpeechRow[], { speaker }: Columns = {}): string {
  const fields = [...new Set(rows.flatMap((row) => Object.keys(row)))];
  if (!speaker && !("speaker" in withSpeechNames(Object.fromEntries(fields.map((field) => [field, ""]))))) {
    throw new InputError("its speeches name no speakers: transcribe it again with speaker diarisation");
  }
  return Papa.unparse({ fields, data: rows.map((row) => fields.map((field) => row[field])) }, { newline: "\n" });
}
