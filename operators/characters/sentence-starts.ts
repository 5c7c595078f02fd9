import type { Passage } from "../scripts/script.js";

/** How far indentation, asides and page breaks can push a sentence beyond where the last one suggests. */
const reach = 2000;
const openingLength = 24;

function findOpening(sentence: string, stretch: string): number {
  const [firstWord] = sentence.split(" ", 1) as [string];
  const opening = sentence.slice(0, openingLength);
  const opensAt = (at: number) =>
    stretch
      .slice(at, at + 200)
      .replace(/\s+/g, " ")
      .startsWith(opening);
  for (let at = stretch.indexOf(firstWord); at >= 0; at = stretch.indexOf(firstWord, at + 1))
    if (opensAt(at)) return at;
  return stretch.indexOf(firstWord);
}

/**
 * Returns a function that finds where a sentence begins in the document's text, or -1. Call it in the text's order.
 * A script's passages have lost their line breaks and asides, so an offset in one is only a lower bound.
 */
export function sentenceLocator(source: string | null): (sentence: string, passage: Passage, offset: number) => number {
  let current: Passage | null = null;
  let drift = 0;
  return (sentence, passage, offset) => {
    if (passage.start < 0) return -1;
    if (passage !== current) [current, drift] = [passage, 0];
    const earliest = passage.start + offset + drift;
    if (source === null || source.startsWith(sentence, earliest)) return earliest;
    const beyond = findOpening(sentence, source.slice(earliest, earliest + reach));
    if (beyond < 0) return -1;
    drift += beyond;
    return earliest + beyond;
  };
}
