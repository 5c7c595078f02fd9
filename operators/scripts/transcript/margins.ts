import { headerField } from "../header.js";
import { isHeading } from "../headings.js";
import type { TranscriptLine } from "./labels.js";

const CAST_HEADING =
  /^\W{0,9}(?:(?:the )?(?:cast|characters|persons)(?: of| in|:|$)|dramatis person)[\p{L} ]{0,20}\W{0,9}$/iu;

export const isCastHeading = (text: string): boolean => CAST_HEADING.test(text);

/**
 * Drops the list that opens here, of entries such as "MARA: a pilot". It names nobody twice, and ends at the first
 * heading or else at an empty line.
 */
export function withoutCastList(lines: readonly TranscriptLine[], from: number): TranscriptLine[] {
  const first = lines.findIndex(({ text }, index) => index >= from && text);
  if (!lines[first]?.label) return [...lines];
  const named = new Set<string>();
  let end: number | undefined;
  for (let index = first; index < lines.length; index++) {
    const { text, label } = lines[index]!;
    if (isHeading(text)) return lines.toSpliced(first, index - first);
    if (!text) end ??= index;
    if (label && named.has(label.key)) return lines.toSpliced(first, (end ?? first) - first);
    if (label) named.add(label.key);
  }
  return [...lines];
}

/** Drops fields such as "Source: …" that stand after the last speech. */
export function withoutCredits(lines: readonly TranscriptLine[], uses: ReadonlyMap<string, number>): TranscriptLine[] {
  const isCredit = ({ text, label }: TranscriptLine) =>
    label && uses.get(label.key) === 1 && headerField(text) && !/[.!?]$/.test(text);
  const lastSpeech = lines.findLastIndex((line) => line.label && !isCredit(line));
  return lines.filter((line, index) => index <= lastSpeech || !isCredit(line));
}
