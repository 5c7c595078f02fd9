import { tally } from "../../lists.js";
import { dialogueSide, speechesIn } from "../columns/speeches.js";
import { quantile } from "../lines.js";

/** A run of text, placed in points from the top left of its page. */
export interface Run {
  text: string;
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How many rows at the top and at the foot of a page may be its running heads. */
const EDGE_ROWS = 2;
const NARROWEST_GUTTER = 6;
const FEWEST_ROWS_IN_COLUMNS = 20;

export const lettersOf = (runs: readonly Run[]): number => runs.reduce((sum, { text }) => sum + text.length, 0);

export function rowsOf(runs: readonly Run[], height: number): Run[][] {
  const rows: Run[][] = [];
  for (const run of runs.toSorted((a, b) => a.y - b.y)) {
    const row = rows.at(-1);
    if (row && run.y - row[0]!.y < height / 2) row.push(run);
    else rows.push([run]);
  }
  return rows.map((row) => row.sort((a, b) => a.x - b.x));
}

/** Equal for rows at one height that differ only in their numbers. */
function patternOf(row: readonly Run[]): string {
  const text = row.map((run) => run.text).join("");
  return `${text.replace(/\s/g, "").replace(/\d+/g, "#")} ${Math.round(row[0]!.y)}`;
}

/** Drops what most pages repeat at their edges. A name can do so by chance on a few, so one with no number needs five. */
export function withoutRunningHeads(pages: readonly Run[][], height: number): Run[][] {
  const pageRows = pages.map((page) => rowsOf(page, height));
  const edges = pageRows.flatMap((rows) => rows.filter((_, i) => i < EDGE_ROWS || i >= rows.length - EDGE_ROWS));
  const counts = tally(edges.map(patternOf));
  const isHead = (pattern: string) =>
    counts.get(pattern)! >= Math.max(pattern.includes("#") ? 2 : 5, 0.6 * pages.length);
  const heads = new Set(edges.filter((row) => isHead(patternOf(row))));
  return pageRows.map((rows) => rows.filter((row) => !heads.has(row)).flat());
}

/** Whether one column has the speeches and the other none, so that they must be read side by side. */
function hasActionColumn(pages: readonly Run[][], isRight: (run: Run) => boolean, height: number): boolean {
  const column = (side: boolean) =>
    pages
      .flatMap((page) => rowsOf(page, height))
      .map((row) => row.filter((run) => isRight(run) === side).map(({ text }) => text.trim()))
      .map((words) => ({ text: words.join(" "), start: -1, indent: 0 }));
  const speeches = speechesIn(column(false), column(true));
  return dialogueSide(speeches) !== undefined && speeches.flat().length > 2;
}

/** Where the text runs down one column and on in another, each becomes a page. */
export function inOneColumn(pages: Run[][], height: number): Run[][] {
  const runs = pages.flat();
  const leftOf = (some: readonly Run[]) =>
    quantile(
      some.map(({ x }) => x),
      0.02,
    );
  const middle =
    (leftOf(runs) +
      quantile(
        runs.map(({ x, width }) => x + width),
        0.98,
      )) /
    2;
  const isRight = ({ x }: Run) => x > middle;
  const rows = pages.reduce((sum, page) => sum + rowsOf(page, height).length, 0);
  const crossing = runs.filter(({ x, width }) => Math.abs(x + width / 2 - middle) < (width + NARROWEST_GUTTER) / 2);
  const right = runs.filter(isRight);
  const isBalanced = Math.abs(lettersOf(right) / lettersOf(runs) - 0.5) < 0.25;
  if (rows < FEWEST_ROWS_IN_COLUMNS || crossing.length > 0.05 * rows || !isBalanced) return pages;
  if (hasActionColumn(pages, isRight, height)) return pages;
  const shift = leftOf(right) - leftOf(runs);
  return pages.flatMap((page) => [
    page.filter((run) => !isRight(run)),
    page.filter(isRight).map((run) => ({ ...run, x: run.x - shift })),
  ]);
}
