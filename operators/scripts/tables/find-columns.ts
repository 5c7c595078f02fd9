import { InputError } from "../../../schemas/errors.js";
import { endsSentence, isUpperCase } from "../lines.js";
import { dialogueTable } from "./dialogue-table.js";
import { columnsHeaded } from "./table.js";

export type Cells = readonly string[];

/** What a table holds, and in which columns. */
export type TableLayout =
  | { type: "dialogue"; speaker: number; line: number; isHeaded: boolean }
  /** One column has "NAME: speech", as the audio column of a two-column script does. */
  | { type: "labelled"; line: number }
  | { type: "cast" | "other" };

export const LONGEST_NAME = 60;
const LABEL = /^\p{Lu}[^:]{0,40}(?=: )/u;
const LAST_ASIDE = / ?[([][^()[\]]*[)\]]$/;
const SHORTENED_HEADING = /^(?:no|nr|ep)\.$/i;
const { headings } = dialogueTable;

export const isAside = (cell: string): boolean => cell.search(LAST_ASIDE) === 0;

function isSpeech(cell: string): boolean {
  const words = cell.replace(LAST_ASIDE, "");
  return endsSentence(words) || /\b(?:I|[Yy]ou|[Ww]e)\b/.test(words);
}

const hasLetters = (cell: string) => /\p{L}/u.test(cell);

const mostly = (test: (cell: string) => boolean) => (cells: Cells) => cells.filter(test).length > cells.length / 2;

const areSpeeches = mostly(isSpeech);

/** Speakers take turns, so a name comes back after another. A column of places has runs, and a cast has no repeats. */
function areSpeakers(cells: Cells): boolean {
  const names = cells.filter((cell) => hasLetters(cell) && cell.length <= LONGEST_NAME && !isAside(cell));
  const changes = names.filter((name, row) => name !== names[row - 1]).length;
  const returns = changes - new Set(names).size;
  return returns > 0 && returns >= cells.filter(Boolean).length / 4;
}

function areLabelled(cells: Cells): boolean {
  const labels = cells.map((cell) => LABEL.exec(cell)?.[0] ?? "");
  return mostly(Boolean)(labels) && (areSpeakers(labels) || (mostly(isUpperCase)(labels) && areSpeeches(cells)));
}

function soleColumn(columns: readonly number[], field: "speaker" | "line"): number {
  const [column, rival] = columns;
  if (column !== undefined && rival === undefined) return column;
  const cause =
    column === undefined
      ? `its table has no ${field} column`
      : `columns ${column + 1} and ${rival! + 1} of its table could both be the ${field} column`;
  throw new InputError(`${cause}: head the columns "Speaker" and "Line", or take the table out if it is not dialogue`);
}

/**
 * For rows of one width, with no header that names both the speaker and the line: finds those columns by what they
 * hold. Throws if the table is dialogue and leaves either in doubt.
 */
export function findColumns(rows: readonly Cells[]): TableLayout {
  const [first = [], ...below] = rows;
  const mayBeHeader = !first.some((cell) => isSpeech(cell) && !SHORTENED_HEADING.test(cell));
  const headed = (patterns: readonly string[]) => (mayBeHeader ? columnsHeaded(first, patterns) : []);
  const known = headed(Object.values(headings).flat());
  const all = [...first.keys()];
  const unknown = all.filter((column) => !known.includes(column));
  const holding = (test: (cells: Cells) => boolean, columns: number[]) =>
    columns.filter((column) => test((known.length > 0 ? below : rows).map((cells) => cells[column]!)));
  const candidates = (test: (cells: Cells) => boolean, patterns: readonly string[]) => {
    const [column] = holding(test, headed(patterns));
    return column === undefined ? holding(test, unknown) : [column];
  };

  const recurring = candidates(areSpeakers, headings.speaker);
  // Short answers may recur as names do.
  const speakers = recurring.length > 1 ? holding((cells) => !areSpeeches(cells), recurring) : recurring;
  const lines = candidates(areSpeeches, headings.line).filter((column) => !speakers.includes(column));
  const [labelled] = holding(areLabelled, all);
  if (labelled !== undefined && !lines.some((line) => line !== labelled && speakers.length > 0))
    return { type: "labelled", line: labelled };

  const hasSpeakers = holding(areSpeakers, headed(["speaker|character"])).length > 0;
  const hasLines = holding(areSpeeches, headed(["lines?|dialog(?:ue)?"])).length > 0;
  const isDialogue =
    (speakers.length > 0 && lines.length > 0) ||
    hasSpeakers ||
    (hasLines && holding(mostly(hasLetters), all).length > 1);
  if (!isDialogue) {
    const listed = holding((cells) => new Set(cells).size === cells.length, headed(headings.speaker));
    return { type: listed.length > 0 ? "cast" : "other" };
  }
  const [speaker, line] = [soleColumn(speakers, "speaker"), soleColumn(lines, "line")];
  const isHeading = (column: number) =>
    hasLetters(first[column]!) && !isAside(first[column]!) && below.every((cells) => cells[column] !== first[column]);
  const isHeaded = known.length > 0 || (mayBeHeader && [speaker, line].every(isHeading));
  return { type: "dialogue", speaker, line, isHeaded };
}
