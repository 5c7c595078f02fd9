import { InputError } from "../../schemas/errors.js";
import { limits } from "../../schemas/limits.js";

/** Input past these is refused by name. Document size is limited in schemas/limits.ts. */
export const readerLimits = {
  /** In a script. The longest speeches of the stage are under 10,000 characters. */
  lineLength: 100_000,
  /** In a script. A feature film has about 8,000. */
  lines: 500_000,
  /** Of XML elements, of JSON values, and of lists and quotations in Markdown. */
  nesting: 100,
  /** A feature film has about 20,000. */
  htmlTags: 300_000,
  pdfPages: 1000,
  /** A PDF, a table or a JSON file, which is read whole and may give many documents or much less text. */
  fileBytes: 128 << 20,
  rows: 1_000_000,
  /** The cells of a table or the values of a JSON file. Each takes far more memory than its text. */
  values: 5_000_000,
  /** How many times its size a gzip or office file may unpack to, unless that is little. Text gives under ten. */
  inflation: 100,
  castFileBytes: 2 << 20,
  /** Of a summary in Markdown, whose parser takes up to 200 bytes for each character. */
  markdownLength: 1_000_000,
};

/** Unlike other faults, this says nothing of what kind of document it is, so the text is not tried as another. */
export class OverLimit extends InputError {
  constructor(what: string, limit: number, unit: string, remedy: string) {
    super(`${what} is over the limit of ${limit} ${unit}: ${remedy}`);
  }
}

export function checkLineLength(line: string, unit: "line" | "row", number: number): void {
  if (line.length <= readerLimits.lineLength) return;
  const remedy = `put each speech on its own ${unit}, or give --kind summary for prose`;
  throw new OverLimit(`${unit} ${number}`, readerLimits.lineLength, "characters", remedy);
}

export function checkSpeakers(count: number): void {
  if (count > limits.castSize) throw new OverLimit("it", limits.castSize, "speakers", "split it into episodes");
}
