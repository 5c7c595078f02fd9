import { addresses } from "../brackets/wording.js";
import { isHeading } from "../headings.js";
import { type Label, styleOf, TIME_STAMP, usesOf } from "../labels.js";
import type { Line } from "../lines.js";
import { nameIn, nameKey } from "../speakers.js";

const TITLE = String.raw`(?:M(?:rs?|s|RS?|S)|[DS][rRtT]|Prof|PROF|Capt|CAPT|Lt|LT|Sgt|SGT)\.`;
const ASIDE = String.raw`(?: ?[[(][^[\]()]{1,200}[\])])`;
const UPPER = String.raw`(?:${TITLE} )?(?!${TITLE})\p{Lu}[\p{Lu}\d'’ -]{0,40}?`;
const NAME = String.raw`(?:${TITLE} )?(?!${TITLE})\p{Lu}[\p{L}\d_'’-]{1,20}(?: [\p{Lu}\d][\p{L}\d'’-]{0,20}){0,2}`;

const form = (pattern: string) => new RegExp(`^${pattern}`, "u");

/** "MARA; Faster.", "MARA. Faster." or "Mara - Faster.": a slip in most transcripts, and the rule in a few. */
const SLIPS = [
  form(String.raw`(${UPPER})(?: ?\[[^[\]]{1,30}\][;.]?|${ASIDE}?[;.])\s+`),
  form(String.raw`(${NAME}) [-–—]\s+`),
];

/** "MARA I said faster." */
const NO_COLON = form(String.raw`(${UPPER})@? (?=\p{Lu}\p{Ll}|I[ '’])`);

/** How printed plays and transcription programs name a speaker. Each counts only in a text that keeps to it. */
const HABITS = [
  form(String.raw`[_*]{0,2}(${NAME})[_*]{0,2}${ASIDE}?\.[_*]{0,2}\s+`),
  form(String.raw`(${NAME})(?:\t| {2})\s*(?=[\p{L}"“'([])`),
  form(String.raw`\[(${NAME})\](?::\s*|\s+)(?:${TIME_STAMP}$)?`),
  form(String.raw`(?:"?\d{1,6}"?\s+)?"([^":]{1,40})"[\s,:]{1,4}(?=")`),
  form(String.raw`[({](${NAME})[)}]:?\s+(?=[^\p{Ll}])`),
  form(String.raw`(${NAME}) (?=["“].*["”]$)`),
  form(String.raw`(${NAME}) ?(?:\||>{1,2}|=|->) `),
  new RegExp(
    String.raw`^[[({]?((?:speaker|spk|spkr|voice)[ _#-]{0,2}(?:\d{1,3}|[a-z]\b))[\])}]?(?:[\s:|–-]+|$)(?:[[(]?${TIME_STAMP}[\])]?[\s:]*)?`,
    "i",
  ),
  form(String.raw`(${NAME})[\s|–-]{1,9}[[(]?${TIME_STAMP}[\])]?(?::\s*|$)`),
];

/** Under or after a time stamp, a name may stand alone. */
const NAME_ALONE = form(`(${NAME})$`);

export interface TranscriptLine extends Line {
  /** Set when the line opens a speech. */
  label?: Label;
}

export interface StampedLine extends Line {
  followsStamp?: boolean;
}

function labelIn(text: string, pattern: RegExp): Label | undefined {
  const [opening, name] = pattern.exec(text) ?? [];
  if (!name || isHeading(text)) return undefined;
  return { label: name, key: nameKey(nameIn(name)), style: styleOf(name), end: opening!.length };
}

export function mistypedLabel(text: string): Label | undefined {
  const slip = labelIn(text, SLIPS[0]!) ?? labelIn(text, SLIPS[1]!);
  const bare = slip ? undefined : labelIn(text, NO_COLON);
  return bare && addresses(text.slice(bare.end)) ? bare : slip;
}

/** How many labels are of a name that returns. One word that opens many sentences ("Yes.") is not yet a name. */
function recurring(labels: ReadonlyArray<Label | undefined>): number {
  const counts = [...usesOf(labels).values()].filter((count) => count > 1);
  const convinces = counts.length > 1 || labels.every((label) => !label || label.style === "upper");
  return convinces ? counts.reduce((sum, count) => sum + count, 0) : 0;
}

/** The label of each line in the commonest form other than "NAME:", if it labels more lines than `toBeat`. */
export function unusualLabels(lines: readonly StampedLine[], toBeat: number): Array<Label | undefined> | undefined {
  let most = Math.max(toBeat, 0.1 * lines.filter(({ text }) => text).length);
  let best: Array<Label | undefined> | undefined;
  for (const pattern of [...SLIPS, ...HABITS, NAME_ALONE]) {
    const labels = lines.map(({ text, followsStamp }) =>
      pattern !== NAME_ALONE || followsStamp ? labelIn(text, pattern) : undefined,
    );
    const count = recurring(labels);
    if (count > most) [most, best] = [count, labels];
  }
  return best;
}
