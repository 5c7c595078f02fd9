// Audio-visual and studio scripts print the action beside the dialogue, in a column of its own.
import { InputError } from "../../../schemas/errors.js";
import { tally, total } from "../../lists.js";
import { isPersonal } from "../brackets/wording.js";
import { action, type Element, scene } from "../element.js";
import { isHeading, isTransition } from "../headings.js";
import { endsSentence, type Line } from "../lines.js";
import { cueName } from "../screenplay/cues.js";
import { joined } from "../screenplay/lines.js";
import { hasWideGap, isTwoSided, readStretches, type Stretch } from "./gutters.js";
import { dialogueSide, type Opening, speechesIn } from "./speeches.js";

/** An element of the action column, and where its row begins in the text. */
interface Placed {
  place: number;
  element: Element;
}

/** A stretch in one column. */
interface Reading {
  stretch: Stretch;
  /** Undefined to leave the lines as they are. */
  dialogue?: Line[];
  beside: Placed[];
  /** If not, it counts only in a script that is plainly in columns elsewhere. */
  isPlain: boolean;
  /** How many rows have speeches on both sides, in an order that the page does not show. */
  unordered: number;
}

const COLUMN_HEADING = /^(?:video|visuals?|vision|picture|action|shots?|audio|sound|dialog(?:ue)?)(?: ?[/&] ?\w+)?:?$/i;
const LABEL_BEHIND_WORDS = /^(?=[^:]{0,20}\p{L}{2})[^:]{1,200}(?: {3}|\t)(\p{Lu}[\p{L} .]{1,30}):\s/u;
/** A sentence, or a shot by its number. */
const OPENS_ACTION = /^[([]?\p{Lu}|^\d[\w./:]{0,11}(?:$|\s+[^\p{Ll}\s])/u;
const TWO_WORDS = /\p{L}\S* \S*\p{L}/u;
const NARROWEST_ACTION = 15;
/** Speeches of twenty lines on average are no dialogue. */
const FEWEST_SPEECHES_A_LINE = 0.05;
const FEWEST_SPEECHES_BESIDE = 3;
const FEWEST_UNORDERED_ROWS = 10;

const filled = (lines: readonly Line[]) => lines.filter(({ text }) => text);

const shareOf = (lines: readonly Line[], test: (text: string) => boolean) =>
  lines.filter(({ text }) => test(text)).length / lines.length;

/** A transcript may have its names in a column, and those return or end in a colon. A margin has numbers and marks. */
function mayBeAction(column: readonly Line[]): boolean {
  const lines = filled(column);
  return (
    lines.some(({ text }) => text.length >= NARROWEST_ACTION) &&
    new Set(lines.map(({ text }) => text)).size > Math.min(lines.length / 3, 100) &&
    shareOf(lines, (text) => TWO_WORDS.test(text)) > 0.4 &&
    shareOf(lines, (text) => text.endsWith(":")) < 0.5 &&
    shareOf(lines, isPersonal) < 0.15
  );
}

/** The rows of each speech. */
function rowsOf(speeches: readonly Opening[], column: readonly Line[]): number[][] {
  return speeches.map(({ row }, index) => {
    const rows = [row];
    while (column[++row]?.text && row !== speeches[index + 1]?.row) rows.push(row);
    return rows;
  });
}

/**
 * A scan leaves gaps that run down through a paragraph, and parts its sentences. So a column must have a straight
 * margin and paragraphs of its own, and stand beside several speeches or else be whole sentences and well apart.
 */
function isPlainlyAction(column: readonly Line[], speeches: readonly number[][], isApart: boolean): boolean {
  const lines = filled(column);
  const aligned = Math.max(...tally(lines.map(({ indent }) => indent)).values()) / lines.length;
  const firsts = column.filter(({ text }, row) => text && !column[row - 1]?.text);
  const lasts = column.filter(({ text }, row) => text && !column[row + 1]?.text);
  const beside = speeches.map((rows) => rows.filter((row) => column[row]!.text).length).filter(Boolean);
  const opening = shareOf(firsts, (text) => OPENS_ACTION.test(text));
  const isAmple = beside.length >= FEWEST_SPEECHES_BESIDE && lines.length > 0.25 * speeches.flat().length;
  if (isAmple && aligned > 0.3 && opening > 0.7) return true;
  const isWhole = opening === 1 && shareOf(lasts, endsSentence) === 1;
  return isWhole && aligned === 1 && isApart && total(beside, (rows) => rows) >= 2;
}

function actionIn(column: readonly Line[], rows: readonly Line[]): Placed[] {
  const placed: Placed[] = [];
  const standsAlone = (text: string) => isHeading(text) || isTransition(text);
  for (let row = 0; row < column.length; row++) {
    const [first, { text, start }] = [row, column[row]!];
    const place = rows[row]!.start;
    if (isHeading(text)) placed.push({ place, element: scene });
    if (!text || standsAlone(text)) continue;
    const goesOn = () => column[row + 1]?.text && !standsAlone(column[row + 1]!.text);
    while (goesOn() && !endsSentence(column[row]!.text)) row++;
    placed.push({ place, element: action(joined(column.slice(first, row + 1)), start) });
  }
  return placed;
}

/** Cues side by side are dual dialogue, which the screenplay's reader parts. Labels are parted here. */
function withSpeechesOnBothSides(
  stretch: Stretch,
  rows: number,
  [left, right]: [Opening[], Opening[]],
): Reading | undefined {
  const areLabels = [...left, ...right].every(({ isLabel }) => isLabel);
  const leftRows = new Set(left.map(({ row }) => row));
  const isDual = !areLabels && right.filter(({ row }) => leftRows.has(row)).length > 0.6 * right.length;
  if (isDual) return undefined;
  const dialogue = areLabels ? [...stretch.left, ...stretch.right] : undefined;
  return { stretch, dialogue, beside: [], isPlain: true, unordered: rows };
}

function withoutHeadings({ left, right, ...stretch }: Stretch): Stretch {
  const heads = left.map(({ text }, row) => COLUMN_HEADING.test(text) && COLUMN_HEADING.test(right[row]!.text));
  const emptied = (column: Line[]) => column.map((line, row) => (heads[row] ? { ...line, text: "" } : line));
  return { ...stretch, left: emptied(left), right: emptied(right) };
}

function inOneColumn(printed: Stretch): Reading | undefined {
  const rows = printed.left.filter((_, row) => isTwoSided(printed, row)).length;
  if (rows < (printed.gutterWidth < 3 ? 4 : 2)) return undefined;
  const stretch = withoutHeadings(printed);
  const speeches = speechesIn(stretch.left, stretch.right);
  const side = dialogueSide(speeches);
  if (!side) return speeches[0].length > 0 ? withSpeechesOnBothSides(stretch, rows, speeches) : undefined;
  const [dialogue, other] = side === "left" ? [stretch.left, stretch.right] : [stretch.right, stretch.left];
  const spoken = rowsOf(speeches[side === "left" ? 0 : 1], dialogue);
  if (spoken.length < FEWEST_SPEECHES_A_LINE * filled(dialogue).length || !mayBeAction(other)) return undefined;
  // A name beside a cue opens dual dialogue, though it may speak only there.
  const isBesideCue = ({ row, isLabel }: Opening) =>
    !isLabel &&
    cueName(other[row]!.text)?.upper &&
    (spoken.length < FEWEST_SPEECHES_BESIDE || other[row]!.indent > (other[row + 1]?.indent ?? 0));
  if (side === "left" && speeches[0].some(isBesideCue)) return undefined;
  // A cue is centred, so a gap in the speech under it can leave the cue and the speech's last words on the right.
  const isApart = stretch.gutterWidth >= 4 && (side === "left" || speeches[1].every(({ isLabel }) => isLabel));
  const isPlain = isPlainlyAction(other, spoken, isApart);
  return { stretch, dialogue, beside: actionIn(other, stretch.left), isPlain, unordered: 0 };
}

/** A script's lines without the action that is printed beside them, and that action. Undefined if there is none. */
export function inColumns(lines: readonly Line[]): { dialogue: Line[]; beside: Placed[] } | undefined {
  const found = readStretches(lines, inOneColumn);
  const plain = found.filter(({ isPlain }) => isPlain);
  const readings = total(plain, ({ stretch }) => stretch.left.length) > 0.25 * lines.length ? found : plain;
  const unordered = total(readings, (reading) => reading.unordered);
  if (unordered >= FEWEST_UNORDERED_ROWS && unordered > 0.25 * filled(lines).length) {
    throw new InputError(
      "it has speeches in two columns, whose order its text does not show: give the PDF, or save it in one column",
    );
  }
  const parts: Array<readonly Line[]> = [];
  let from = 0;
  for (const { stretch, dialogue } of readings) {
    if (!dialogue) continue;
    parts.push(lines.slice(from, stretch.first), dialogue);
    from = stretch.first + stretch.left.length;
  }
  if (parts.length === 0) return undefined;
  return { dialogue: [...parts, lines.slice(from)].flat(), beside: readings.flatMap(({ beside }) => beside) };
}

/** Refuses a transcript whose names stand beside other words, in columns too ragged to part. */
export function requireLabelsInFront(lines: readonly Line[]): void {
  const behind = lines
    .filter(({ text }) => hasWideGap(text))
    .flatMap(({ text }) => LABEL_BEHIND_WORDS.exec(text)?.[1] ?? []);
  if (behind.length - new Set(behind).size < 2) return;
  if (behind.length < 0.2 * lines.filter(({ text }) => text.includes(":")).length) return;
  throw new InputError(
    "its speeches stand beside other text, with no straight margin between them: save it as a table or in one column",
  );
}

/** Puts each piece of action before the first speech that does not begin above it. */
export function withActionBeside(elements: readonly Element[], beside: readonly Placed[]): Element[] {
  const merged: Element[] = [];
  let next = 0;
  for (const element of elements) {
    const start = element.type === "scene" ? -1 : element.start;
    while (next < beside.length && beside[next]!.place <= start) merged.push(beside[next++]!.element);
    merged.push(element);
  }
  return [...merged, ...beside.slice(next).map(({ element }) => element)];
}
