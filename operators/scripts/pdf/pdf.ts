import { getDocumentProxy, getResolvedPDFJS } from "unpdf";
import { InputError, messageOf } from "../../../schemas/errors.js";
import { readerLimits } from "../limits.js";
import { quantile } from "../lines.js";
import { inOneColumn, lettersOf, rowsOf, type Run, withoutRunningHeads } from "./pages.js";

type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;

const WIDEST_LINE = 200;
const FEWEST_LETTERS_TO_MEASURE = 20;
const FEWEST_LETTERS_A_PAGE = 40;

async function runsOf(pdf: Pdf, number: number): Promise<Run[]> {
  const page = await pdf.getPage(number);
  const viewport = page.getViewport({ scale: 1 });
  const { items } = await page.getTextContent();
  page.cleanup();
  return items.flatMap((item) => {
    if (!("str" in item) || !item.str.trim()) return [];
    const [a, b, , , left, bottom] = item.transform as number[];
    const [x, y] = viewport.convertToViewportPoint(left!, bottom!) as [number, number];
    const [aheadX, aheadY] = viewport.convertToViewportPoint(left! + a!, bottom! + b!) as [number, number];
    const isWatermark = Math.abs(aheadY - y) > 0.2 * Math.abs(aheadX - x);
    return isWatermark ? [] : [{ text: item.str.replaceAll("\0", ""), x, y, width: item.width, height: item.height }];
  });
}

function typed(row: readonly Run[], letterWidth: number, columnWidth: number): string {
  let line = "";
  let last: Run | undefined;
  for (const run of row) {
    // Bold type is often made by printing a run twice.
    if (last?.text === run.text && run.x - last.x < letterWidth / 3) continue;
    const gap = last ? (run.x - last.x - last.width) / letterWidth : Infinity;
    if (gap > 0.3 && last) line += " ";
    if (gap > 1.5) line = line.padEnd(Math.min(WIDEST_LINE, Math.round(run.x / columnWidth)));
    line += run.text;
    last = run;
  }
  return line;
}

/** Sets the pages as a typewriter would, since a screenplay's meaning is in its indents and empty lines. */
function layOut(pages: Run[][]): string {
  const runs = pages.flat();
  const letterWidths = runs.map(({ width, text }) => width / text.length);
  const letterWidth = quantile(letterWidths, 0.5) || 7.2;
  // Where letters differ in width, a line of narrow ones must not reach into what stands beside it.
  const narrowest = quantile(
    letterWidths.filter((_, index) => runs[index]!.text.length >= FEWEST_LETTERS_TO_MEASURE),
    0.02,
  );
  const columnWidth = Math.max(0.75 * letterWidth, Math.min(letterWidth, narrowest || letterWidth));
  const heights = runs.map(({ height }) => height);
  const height = quantile(heights, 0.5) || 12;
  const pageRows = inOneColumn(withoutRunningHeads(pages, height), height).map((page) => rowsOf(page, height));
  const drops = pageRows.map((rows) => rows.map((row, index) => row[0]!.y - (rows[index - 1] ?? row)[0]!.y));
  const leading = quantile(drops.flat().filter(Boolean), 0.2);
  const typedPages = pageRows.map((rows, page) =>
    rows
      .map(
        (row, index) => `${drops[page]![index]! > 1.4 * leading ? "\n" : ""}${typed(row, letterWidth, columnWidth)}\n`,
      )
      .join(""),
  );
  return typedPages.join("\f");
}

async function pagesOf(bytes: Uint8Array): Promise<Run[][]> {
  // PDF.js takes the buffer that it is given, so it gets a copy.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 });
  try {
    if (pdf.numPages > readerLimits.pdfPages) {
      throw new InputError(`its ${pdf.numPages} pages are over the limit of ${readerLimits.pdfPages}: split it`);
    }
    const pages: Run[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) pages.push(await runsOf(pdf, number));
    return pages;
  } finally {
    await pdf.loadingTask.destroy();
  }
}

/** The text of a PDF, laid out with spaces. */
export async function pdfText(bytes: Uint8Array): Promise<string> {
  // A failure to load the library is no fault of the file.
  await getResolvedPDFJS();
  const pages = await pagesOf(bytes).catch((error: unknown) => {
    if (error instanceof InputError) throw error;
    throw new InputError(`it cannot be opened as a PDF (${messageOf(error)}): export it again, with no password`);
  });
  const bare = pages.filter((page) => lettersOf(page) < (pages.length > 2 ? FEWEST_LETTERS_A_PAGE : 1)).length;
  if (bare > pages.length / 2 || pages.length === 0) {
    throw new InputError(
      `${bare} of its ${pages.length} pages have no text layer, as in a scan: run OCR on it (with ocrmypdf, say)`,
    );
  }
  return layOut(pages);
}
