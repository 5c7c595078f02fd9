import type { Line } from "../lines.js";

/** Lines that a gutter runs through, cut there. Each side has a line, which may be empty, for each of them. */
export interface Stretch {
  /** The place of the first among the text's lines. */
  first: number;
  left: Line[];
  right: Line[];
  gutterWidth: number;
}

/** From one column up to another. */
type Span = [from: number, to: number];

/** Words that no wide gap parts, by their places in the line's text and by their columns. */
interface Piece {
  places: Span;
  columns: Span;
}

const PIECE = /\S+(?: \S+)*/g;
const WORD = /\p{L}{2}/u;
const LONGEST_LINE = 2000;
const MOST_PIECES = 8;
const MOST_ROWS_BETWEEN_GAPS = 15;
const FARTHEST_SPILL = 15;
const TAB_WIDTH = 8;
/** In a table that was pasted as text, a tab leads to the next cell, however long this one is. */
const CELL_WIDTH = LONGEST_LINE;

export const hasWideGap = (text: string): boolean => text.includes("   ") || text.includes("\t");

function piecesOf({ text, indent }: Line, tabWidth: number): Piece[] {
  if (text.length >= LONGEST_LINE) return [{ places: [0, text.length], columns: [0, Infinity] }];
  let column = tabWidth === CELL_WIDTH && indent === TAB_WIDTH ? CELL_WIDTH : indent;
  let place = 0;
  return Array.from(text.matchAll(PIECE), ({ 0: words, index }) => {
    for (; place < index; place++) column += text[place] === "\t" ? tabWidth - (column % tabWidth) : 1;
    place += words.length;
    return { places: [index, place], columns: [column, (column += words.length)] };
  });
}

function tabWidthOf(lines: readonly Line[]): number {
  const tabbed = lines.filter(({ text }) => text.includes("\t"));
  const isPasted =
    tabbed.length > 0 && lines.every(({ text, indent }) => indent <= TAB_WIDTH && !text.includes("\t\t"));
  return isPasted ? CELL_WIDTH : TAB_WIDTH;
}

/** What a line leaves free of some spans. */
const freeOf = (spans: readonly Span[], pieces: readonly Piece[]): Span[] =>
  pieces.reduce(
    (free, { columns: [start, end] }) =>
      free
        .flatMap(([from, to]): Span[] => [
          [from, Math.min(to, start)],
          [Math.max(from, end), to],
        ])
        .filter(([from, to]) => from < to),
    [...spans],
  );

const overlap = (one: Span, other: Span) => one[0] < other[1] && other[0] < one[1];

export const isTwoSided = ({ left, right }: Stretch, row: number): boolean =>
  Boolean(left[row]!.text && right[row]!.text);

class Page {
  private readonly pieces: Piece[][] = [];
  private readonly tabWidth: number;

  constructor(private readonly lines: readonly Line[]) {
    this.tabWidth = tabWidthOf(lines);
  }

  private piecesAt(index: number): Piece[] {
    return (this.pieces[index] ??= piecesOf(this.lines[index]!, this.tabWidth));
  }

  /** The gaps between words in a line. Numbers and marks in the margins are no column. */
  gapsAt(index: number): Span[] {
    const { text } = this.lines[index]!;
    const pieces = hasWideGap(text) ? this.piecesAt(index) : [];
    if (pieces.length > MOST_PIECES) return [];
    return pieces.slice(1).flatMap(({ places, columns }, before): Span[] => {
      const partsWords = WORD.test(text.slice(0, places[0])) && WORD.test(text.slice(places[0]));
      return partsWords ? [[pieces[before]!.columns[1], columns[0]]] : [];
    });
  }

  /** Whether a line soon after has a gap that ends where this one does. A gap after a full stop seldom has. */
  recurs(index: number, gap: Span): boolean {
    const end = Math.min(this.lines.length, index + 1 + MOST_ROWS_BETWEEN_GAPS);
    for (let row = index + 1; row < end; row++) if (this.gapsAt(row).some(([, to]) => to === gap[1])) return true;
    return false;
  }

  /** Whether a line is too long for the left column, and has pushed the right one's words a little way along. */
  private spills(row: number, [, margin]: Span): boolean {
    const right = this.piecesAt(row).findIndex(({ columns }) => columns[0] >= margin);
    return right > 0 && this.piecesAt(row)[right]!.columns[0] <= margin + FARTHEST_SPILL;
  }

  /** Follows a gap down and then up, for as long as any of it stays free. One line in ten may spill over it. */
  follow(index: number, gap: Span, top: number): { rows: Span; gutter: Span } {
    let free = [gap];
    let spilt = 0;
    const passes = (row: number) => {
      const narrowed = freeOf(free, this.piecesAt(row));
      if (narrowed.length > 0) free = narrowed;
      return narrowed.length > 0 || (this.spills(row, free.at(-1)!) && spilt++ <= Math.abs(row - index) / 10);
    };
    let [from, to] = [index, index + 1];
    while (to < this.lines.length && passes(to)) to++;
    while (from > top && passes(from - 1)) from--;
    const gutter = free.reduce((widest, span) => (span[1] - span[0] > widest[1] - widest[0] ? span : widest));
    return { rows: [from, to], gutter };
  }

  /** Leaves out the paragraphs at either end that are all on one side. */
  cut(rows: Span, gutter: Span): Stretch {
    const { lines } = this;
    const opensRight = (row: number) => this.piecesAt(row).findIndex(({ columns }) => columns[0] >= gutter[1]);
    let [first, last] = [rows[0], rows[1] - 1];
    while (opensRight(first) <= 0) first++;
    while (opensRight(last) <= 0) last--;
    while (first > rows[0] && lines[first - 1]!.text) first--;
    while (last < rows[1] - 1 && lines[last + 1]!.text) last++;
    const stretch: Stretch = { first, left: [], right: [], gutterWidth: gutter[1] - gutter[0] };
    for (let row = first; row <= last; row++) {
      const { text, start, indent } = lines[row]!;
      const piece = this.piecesAt(row)[opensRight(row)];
      const place = piece?.places[0] ?? text.length;
      stretch.left.push({ text: text.slice(0, place).trimEnd(), start, indent });
      stretch.right.push({ text: text.slice(place), start: start + place, indent: piece?.columns[0] ?? 0 });
    }
    return stretch;
  }
}

/** What `read` makes of each stretch that is set in two columns. Where it makes nothing, another gutter is tried. */
export function readStretches<Reading>(
  lines: readonly Line[],
  read: (stretch: Stretch) => Reading | undefined,
): Reading[] {
  const page = new Page(lines);
  const readings: Reading[] = [];
  let tried: Array<{ rows: Span; gutter: Span }> = [];
  let top = 0;
  for (let index = 0; index < lines.length; index = Math.max(index + 1, top)) {
    for (const gap of page.gapsAt(index)) {
      tried = tried.filter(({ rows }) => rows[1] > index);
      if (tried.some(({ gutter }) => overlap(gutter, gap)) || !page.recurs(index, gap)) continue;
      const { rows, gutter } = page.follow(index, gap, top);
      tried.push({ rows, gutter });
      const stretch = page.cut(rows, gutter);
      const reading = read(stretch);
      if (reading === undefined) continue;
      readings.push(reading);
      top = stretch.first + stretch.left.length;
      break;
    }
  }
  return readings;
}
