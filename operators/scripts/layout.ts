import { inColumns } from "./columns/side-action.js";
import type { Format } from "./formats.js";
import { headerField } from "./header.js";
import { isHeading } from "./headings.js";
import type { Line } from "./lines.js";
import { plainLinesOf } from "./plain-lines.js";
import { unusualLabels } from "./transcript/labels.js";
import { tidied } from "./transcript/lines.js";

const OPENING = 1 << 16;
const HTML = /^\s*(?:<(?:\?xml|!--)[^>]{0,500}>\s*){0,5}<(?:!DOCTYPE\s+html|html|head|body|meta|title|table|div|p)\b/i;
const XML = /^\s*<(?:\?xml|FinalDraft|TEI|!DOCTYPE|(?:\w+:)?tt\s+xml)/i;
const SUBSTATION = /^\s*\[(?:Script Info|Events)\]/i;
const SUBTITLES = /^\s*(?:WEBVTT|(?:\d+\s+)?\d+:\d\d:\d\d[,.]\d+ *-->)/;
const TABLE_HEADING =
  /(?:^|[,;\t|]|" (?=")) ?"?(?:line|text|dialog|utterance|speech|sentence|spoken)[^,;\t|\n]{0,9}(?:[,;\t|]|" "|$)/im;
const LABELLED = /^[^:]{0,50}:[\s*]{0,12}[^\s\d]/;
const LABEL_ALONE = /^[^:]{1,40}(?<! TO| IN| OUT| ON):$/;
const CUE = /^(?:@.{1,60}|\p{Lu}[\p{Lu}\d .'’#&/-]{0,40}(?:\([^()]{0,40}\) ?){0,3}\^?[\s*]{0,80})$/u;
const TITLE_CASE_CUE = /^\p{Lu}[\p{L}.'’-]{0,20}\p{L}(?: \p{Lu}[\p{L}.'’-]{0,20}){0,2}$/u;
const FOUNTAIN_MARK =
  /^\s{0,9}(?:[Tt]itle:.{0,200}\r?\n[ \t]{0,9}\S|[Cc]redit:|[Aa]uthor:)|\n\r?\n(?:@\p{L}|\.\p{Lu}|>|={3}|\/\*)|\[\[|\^\r?\n/u;

async function isTable(opening: string): Promise<boolean> {
  if (!TABLE_HEADING.test(opening.slice(0, 2000))) return false;
  const [{ hasHeader }, { dialogueTable }] = await Promise.all([
    import("./tables/table.js"),
    import("./tables/dialogue-table.js"),
  ]);
  return hasHeader(opening, dialogueTable);
}

function standsOverSpeech(lines: readonly Line[], index: number): boolean {
  const { text } = lines[index]!;
  const below = lines[index + 1]?.text || lines[index + 2]?.text;
  if (!below || below.startsWith(":")) return false;
  return (CUE.test(text) && !isHeading(text)) || (!lines[index - 1]?.text && TITLE_CASE_CUE.test(text));
}

const cuesIn = (lines: readonly Line[]) => lines.filter((_, index) => standsOverSpeech(lines, index));

/** Names before a colon make a transcript, and names above speech a screenplay. */
export function isTranscript(lines: readonly Line[]): boolean {
  const tidy = tidied(lines);
  const labels = tidy.filter(
    ({ text, indent }) => (LABELLED.test(text) || (indent < 10 && LABEL_ALONE.test(text))) && !headerField(text),
  );
  const centred = lines.filter(({ text, indent }) => indent >= 10 && LABEL_ALONE.test(text));
  const above = cuesIn(lines).length + centred.length;
  // Where a name stands alone after each time stamp, it counts on both sides.
  return labels.length >= above || unusualLabels(tidy, 0.8 * above) !== undefined;
}

/** The format of a text that came without one. */
export async function layoutOf(text: string): Promise<Format> {
  const opening = text.slice(0, OPENING);
  if (HTML.test(opening)) return "html";
  if (SUBSTATION.test(opening)) return "ass";
  if (XML.test(opening)) return "xml";
  if (SUBTITLES.test(opening)) return "subtitles";
  if (await isTable(opening)) return "csv";
  const lines = plainLinesOf(opening);
  if (isTranscript(lines)) return "transcript";
  if (!FOUNTAIN_MARK.test(opening)) return "screenplay";
  const cues = cuesIn(lines);
  const flush = cues.filter(({ text, indent }) => indent === 0 && CUE.test(text));
  return flush.length >= cues.length / 2 && !inColumns(lines) ? "fountain" : "screenplay";
}
