import { groupBy } from "../../lists.js";

type Ordered = Partial<Record<"scene" | "number" | "rowId" | "time", string>>;

/** Ids that leave more gaps than this are a database's keys, which need not follow the dialogue. */
const MOST_IDS_A_ROW = 1.5;

/** A number, or a clock time in seconds. */
const valueOf = (cell: string) =>
  cell
    .replace(",", ".")
    .split(":")
    .reduce((sum, unit) => 60 * sum + Number(unit), 0);

const isSameOrder = <Row>(one: readonly Row[], other: readonly Row[]) =>
  one.every((row, index) => row === other[index]);

/** Undefined unless the cells give most rows a place of their own. A row with none stays under the row above. */
function sortedBy<Row extends Ordered>(rows: readonly Row[], field: keyof Ordered): Row[] | undefined {
  const values = rows.flatMap((row) => (row[field] === undefined ? [] : valueOf(row[field])));
  if (values.length <= rows.length / 2 || values.some(Number.isNaN) || new Set(values).size < values.length)
    return undefined;
  let place = -Infinity;
  const placed = rows.map((row) => ({ row, place: (place = row[field] === undefined ? place : valueOf(row[field])) }));
  placed.sort((one, other) => one.place - other.place || 0);
  const span = placed.at(-1)!.place - placed.find((each) => each.place > -Infinity)!.place;
  return field === "rowId" && span > MOST_IDS_A_ROW * rows.length ? undefined : placed.map(({ row }) => row);
}

/** For lines whose numbers start again in each scene. The scenes move only if the lines were out of order too. */
function sortedInScenes<Row extends Ordered>(rows: readonly Row[]): Row[] | undefined {
  const scenes = [...groupBy(rows, ({ scene }) => scene ?? "")];
  const sorted = scenes.map(([name, lines]) => [name, sortedBy(lines, "number")] as const);
  if (sorted.some(([, lines]) => !lines)) return undefined;
  const flat = () => sorted.flatMap(([, lines]) => lines!);
  if (isSameOrder(flat(), rows)) return [...rows];
  if (sorted.every(([name]) => /\d|^$/.test(name)))
    sorted.sort(([one], [other]) => one.localeCompare(other, "en", { numeric: true }));
  return flat();
}

/** The rows of one work in the order of their line numbers, or else of their ids or times, or else as they stand. */
export function inSpokenOrder<Row extends Ordered>(rows: Row[]): Row[] {
  const numbered = sortedBy(rows, "number") ?? sortedInScenes(rows);
  // Where rows move, one with no number is better placed by another column than by its neighbour.
  if (numbered && (rows.every(({ number }) => number) || isSameOrder(numbered, rows))) return numbered;
  return sortedBy(rows, "rowId") ?? sortedBy(rows, "time") ?? numbered ?? rows;
}
