import { tally } from "../lists.js";
import { checkSpeakers } from "./limits.js";
import { isUpperCase } from "./lines.js";
import { nameIn, nameKey } from "./speakers.js";

/** A line that begins as "NAME:" does. Whether that is a speaker depends on the rest of the script. */
export interface Label {
  label: string;
  key: string;
  /** `upper` as in MARA or McCOY, `title` as in Dr. Okafor, and `loose` as in "Man on phone" or "Listen to me". */
  style: "upper" | "title" | "loose";
  /** Where the speech begins in the line. */
  end: number;
}

const LABELLED =
  /^([\p{L}\d*_#][^:：([{!?"“”<>=|]{0,60}(?:[([{][^)\]}]{0,200}[)\]}][^:：([{!?]{0,20}){0,2}|[\p{Lu}' ]{1,40}[[{][^:]{0,20})(?::(?!\/\/)|：)[*_]{0,2}\s*/u;
export const TIME_STAMP = String.raw`\d{1,2}(?::\d\d?){1,2}(?:[.,]\d{1,3})?`;
const STAMP_AFTER_LABEL = new RegExp(String.raw`[[(]${TIME_STAMP}[\])]\s*`, "y");
const CLOCK_TIME = /\d:\d/y;
const SENTENCE_BREAK = /\p{L}{4}(?<!Prof|Capt|Cmdr|Insp|Mlle|PROF|CAPT|CMDR)[.;] |\.\.|…|, (?!and )\p{Ll}/u;
const PARTICLE = /(?<!\p{L})(?:and|of|the|de|da|la|le|du|van|von|der|al|el|bin)(?!\p{L})/gu;
const MOST_WORDS = 6;

export function styleOf(name: string): Label["style"] {
  const words = name.replace(PARTICLE, "");
  if (isUpperCase(words.replace(/\b(?:Ma?c|De|Di|La|Le)(?=\p{Lu})/gu, ""))) return "upper";
  return /(?:^| )\p{Ll}/u.test(words) || !/\p{L}/u.test(words) ? "loose" : "title";
}

/** Finds labels, working out each distinct one only once. */
export function labelFinder(): (line: string) => Label | undefined {
  const seen = new Map<string, Label | undefined>();
  const names = new Set<string>();
  return (line) => {
    const [labelled, label] = LABELLED.exec(line) ?? [];
    if (!labelled || !label) return undefined;
    CLOCK_TIME.lastIndex = label.length - 1;
    if (CLOCK_TIME.test(line)) return undefined;
    STAMP_AFTER_LABEL.lastIndex = labelled.length;
    const opening = labelled + (STAMP_AFTER_LABEL.exec(line)?.[0] ?? "");
    if (!seen.has(opening)) {
      const name = nameIn(label);
      const words = name.split(/ and | & |, /i)[0]!.split(" ").length;
      const isName = /\p{L}/u.test(name) && words <= MOST_WORDS && !SENTENCE_BREAK.test(name);
      if (isName) checkSpeakers(names.add(nameKey(name)).size);
      seen.set(opening, isName ? { label, key: nameKey(name), style: styleOf(name), end: opening.length } : undefined);
    }
    return seen.get(opening);
  };
}

/** How often each name labels a line. */
export const usesOf = (labels: ReadonlyArray<Label | undefined>): Map<string, number> =>
  tally(labels.flatMap((label) => label?.key ?? []));
