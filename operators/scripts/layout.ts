import type { Format } from "./formats.js";

const OPENING = 1 << 16;
const LABELLED = /^[ \t]{0,40}[^\s:][^:\n]{0,50}: {0,3}[^\s\d]/gm;
const CUE =
  /^([ \t]{0,80})@?\p{Lu}[\p{Lu}\d .'’#-]{1,40}(?:\([^()\n]{0,40}\) ?){0,2}\^?[ \t*]{0,80}\n(?:[ \t]{0,80}\n)?[ \t]{0,80}[^\s:]/gmu;
const FOUNTAIN_MARK = /^\s{0,9}(?:title|credit|author):|\n\n(?:@\p{L}|\.\p{Lu}|>|={3}|\/\*)|\[\[|\^\n/iu;

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

/** The format of a text that came without one. */
export async function layoutOf(text: string): Promise<Format> {
  const opening = text.slice(0, OPENING).replace(/\r\n?/g, "\n");
  if (/^\s*<(?:\?xml|FinalDraft|TEI|!DOCTYPE)/i.test(opening)) return "xml";
  if (/^\s*(?:WEBVTT|(?:\d+\s+)?\d+:\d\d:\d\d[,.]\d+ *-->)/.test(opening)) return "subtitles";
  if (
    /(?:^|[,;\t|])"?(?:line|text|dialog|utterance|speech|sentence)[^,;\t|\n]{0,9}(?:[,;\t|]|$)/im.test(
      opening.slice(0, 2000),
    )
  ) {
    const [{ hasHeader }, { dialogueTable }] = await Promise.all([import("./table.js"), import("./dialogue-table.js")]);
    if (hasHeader(opening, dialogueTable)) return "csv";
  }
  const cues = [...opening.matchAll(CUE)];
  const isFountain = FOUNTAIN_MARK.test(opening) && cues.filter(([, indent]) => indent).length <= cues.length / 2;
  const forcedCues = isFountain ? count(opening, /\n\n@/g) : 0;
  const fields = isFountain ? count(opening.split("\n\n", 1)[0]!, LABELLED) : 0;
  if (count(opening, LABELLED) - fields >= cues.length + forcedCues) return "transcript";
  return isFountain ? "fountain" : "screenplay";
}
