import type { Random } from "../../operators/random.js";
import { isUpperCase, type Line } from "../../operators/scripts/lines.js";
import { isParenthetical, type PageStyle } from "../../operators/scripts/screenplay/cues.js";

/** A line without its indent, and what that indent showed. Undefined where it showed nothing clearly. */
export interface FlatLine extends Line {
  isAction?: boolean;
}

export const wrappings = ["kept", "kept", "kept", "kept", "kept", "even", "ragged", "none"] as const;
export const spacings = ["kept", "kept", "above capitals", "above capitals", "none", "double"] as const;

const EMPTY: FlatLine = { text: "", start: -1, indent: 0 };
const PAGE_WIDTH = 72;

/** Whether action, dialogue and cues have margins so far apart that an indent tells what a line is. */
export const isWellIndented = ({ action, dialogue, cue, leading }: PageStyle): boolean =>
  dialogue >= action + 5 && cue >= dialogue + 5 && leading === 0;

function paragraphsOf(lines: readonly Line[]): Line[][] {
  const paragraphs: Line[][] = [];
  for (const line of lines) {
    const above = paragraphs.at(-1)?.at(-1);
    const carriesOn = above?.text && line.text && above.indent === line.indent && !isParenthetical(line.text);
    if (carriesOn && !isUpperCase(above.text)) paragraphs.at(-1)!.push(line);
    else paragraphs.push([line]);
  }
  return paragraphs;
}

function rewrapped(texts: string[], wrapping: (typeof wrappings)[number], random: Random): string[] {
  if (wrapping === "kept" || !texts[0]) return texts;
  const lines = [""];
  // Text that was wrapped as HTML has had the tags of its first line counted.
  let room = wrapping === "none" ? Infinity : wrapping === "even" ? PAGE_WIDTH : 12 + random() * (PAGE_WIDTH - 12);
  for (const word of texts.join(" ").split(/ +/)) {
    const line = lines.at(-1)!;
    if (line && line.length + word.length >= room) {
      lines.push(word);
      room = PAGE_WIDTH;
    } else lines[lines.length - 1] = line ? `${line} ${word}` : word;
  }
  return lines;
}

/** A well-indented screenplay as copying, scraping or OCR would leave it. */
export function flattened(
  lines: readonly Line[],
  { action, dialogue }: PageStyle,
  damage: { wrapping: (typeof wrappings)[number]; spacing: (typeof spacings)[number] },
  random: Random,
): FlatLine[] {
  const flat = paragraphsOf(lines).flatMap((paragraph) => {
    const { indent } = paragraph[0]!;
    const isAction = Math.abs(indent - action) <= 2 ? true : indent >= dialogue - 2 ? false : undefined;
    const texts = rewrapped(
      paragraph.map(({ text }) => text),
      damage.wrapping,
      random,
    );
    return texts.map((text): FlatLine => ({ ...EMPTY, text, isAction }));
  });
  if (damage.spacing === "kept") return flat;
  const isSpaced = ({ text }: Line) =>
    damage.spacing === "double" || (damage.spacing === "above capitals" && isUpperCase(text));
  return flat.filter(({ text }) => text).flatMap((line) => (isSpaced(line) ? [EMPTY, line] : [line]));
}
