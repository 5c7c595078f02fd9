const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
const YEAR_LAST = /\b(\d\d?)([-/.])(\d\d?)[-/.](\d{4})\b/;
const NO_CENTURY = /^\d\d?[-/. ](?:\d\d?|[a-z]{3})[-/. ]\d\d$/i;

export const twoDigits = (number: number): string => String(number).padStart(2, "0");

const isoDate = (year: string, month: number, day: number) =>
  month >= 1 && month <= 12 && day >= 1 && day <= 31 ? `${year}-${twoDigits(month)}-${twoDigits(day)}` : year;

export const dateAt = (milliseconds: number): string => new Date(milliseconds).toISOString().slice(0, 10);

/** Whether a date such as 23/05/1994 begins with its day. Undefined when it does not show. */
function isDayFirst(text: string): boolean | undefined {
  const [, first, separator, second] = YEAR_LAST.exec(text) ?? [];
  if (Number(second) > 12) return false;
  // No country that writes full stops puts the month first.
  return Number(first) > 12 || separator === "." ? true : undefined;
}

/** An ISO date. Where day and month cannot be told apart, as in 03/05/1994, it is the year alone. */
export function dateIn(text: string, dayFirst = isDayFirst(text)): string | undefined {
  if (/^\d{5}$/.test(text)) return dateAt(SPREADSHEET_EPOCH + Number(text) * 86_400_000);
  const iso = /\b(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (iso) return isoDate(iso[1]!, Number(iso[2]), Number(iso[3]));
  const local = YEAR_LAST.exec(text);
  if (local) {
    const [first, second, year] = [Number(local[1]), Number(local[3]), local[4]!];
    if (dayFirst === undefined && first !== second) return year;
    return dayFirst ? isoDate(year, second, first) : isoDate(year, first, second);
  }
  const year = /\b(?:1[5-9]|20)\d\d(?:-\d\d$)?\b/.exec(text)?.[0];
  const month = MONTHS.findIndex((name) => text.toLowerCase().includes(name)) + 1;
  const day = /\b(\d\d?)(?:st|nd|rd|th)?\b/.exec(text)?.[1];
  return year && month && day ? isoDate(year, month, Number(day)) : year;
}

/** What the user should know of a date that is not kept whole. */
export function noteOnDate(written: unknown): string | undefined {
  if (typeof written !== "string") return undefined;
  if (NO_CENTURY.test(written)) return `the date "${written}" has no century and is left out: write it as 1994-05-03`;
  const date = dateIn(written);
  if (!YEAR_LAST.test(written) || date?.length !== 4) return undefined;
  return `the date "${written}" counts as ${date}, since its day and month are unclear: write it as 1994-05-03`;
}

/** A list keeps to one order of day and month, so the dates that show it settle the others. */
export function withDatesSettled<Row extends { released?: string }>(rows: Row[]): Row[] {
  const orders = new Set(rows.map(({ released }) => (released ? isDayFirst(released) : undefined)));
  orders.delete(undefined);
  if (orders.size !== 1) return rows;
  const settled = (date = "") => YEAR_LAST.test(date) && { released: dateIn(date, orders.has(true)) };
  return rows.map((row) => ({ ...row, ...settled(row.released) }));
}
