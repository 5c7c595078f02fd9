import { tally, total } from "../../lists.js";
import { isEvent } from "../brackets/sounds.js";
import { headerField } from "../header.js";
import { isHeading, isTransition } from "../headings.js";
import { type Label, labelFinder, TIME_STAMP, usesOf } from "../labels.js";
import { endsSentence, isUpperCase, type Line } from "../lines.js";
import { nameKey } from "../speakers.js";
import { mistypedLabel, type StampedLine, type TranscriptLine, unusualLabels } from "./labels.js";
import { isCastHeading, withoutCastList, withoutCredits } from "./margins.js";

const STAMPS = new RegExp(String.raw`^[[(]?${TIME_STAMP}(?: ?(?:-{1,2}>|[-–]) ?${TIME_STAMP})?[\])]?(?:[\s|–-]+|$)`);
const BULLET = /^(?:[-–>•.*]{1,2}\s+|\d{1,5}[.)]?\s+(?=\S{1,30}: ))/;
/** A whole line in quotation marks, label and all, as a table of one column or a list is saved. */
const QUOTED_SPEECH = /^["'“](\p{L}[^:"]{0,50}: .*)["'”],?$/u;
const STARRED = /(?<![*\p{L}])\*([^*\s][^*]{0,300})\*(?!\*)/gu;
const UNDERLINED = /(?<![_\p{L}\d])_([^_\s][^_]{0,300})_(?![_\p{L}\d])/gu;
const PLACE_THEN_LABEL = /^\[[^[\]]{1,80}\]\s*(?=\p{Lu}[^:]{0,40}: )/u;
const STRAY_COLON = /^(?:\[[^[\]]{1,30}\])?:/;
const LABEL_IN_MID_LINE =
  /(?<=[.!?)] {1,3})(?<!\b(?:Mrs?|Ms|Dr)\. )(\p{Lu}[\p{L}'’-]{1,30}(?: \p{Lu}[\p{L}'’-]{1,30})?)(?: \[[^[\]]{1,30}\])?: /gu;
const MOST_RUN_TOGETHER_LINES = 50;
export const LOG_ENTRY = /^(?:[\p{L}'’]+ ){1,4}(?:star)?log(?:[,.:;]| (?:stardate|supplemental|entry))/iu;

function part(line: Line, from: number, to?: number): Line {
  const text = line.text.slice(from, to);
  return { text: text.trim(), start: line.start + from + text.length - text.trimStart().length, indent: line.indent };
}

/** Removes the name that stands alone on the last line, or on the line above a last one in brackets. */
function takeStrayName(lines: Line[]): string | undefined {
  const place = lines.length - (lines.at(-1)?.text.startsWith("[") ? 2 : 1);
  const text = lines[place]?.text ?? "";
  return text && text.length < 40 && !endsSentence(text) ? lines.splice(place, 1)[0]!.text : undefined;
}

/** Words between stars are a direction if they fill the line or tell of a sound, and are otherwise only stressed. */
const unstarred = (text: string) =>
  text.replace(STARRED, (starred, words: string) =>
    !words.includes(":") && (starred === text || isEvent(words)) ? `(${words})` : words,
  );

/** Without time stamps, bullets, stars and underscores, and with a label that was parted from its colon put back on its line. */
export function tidied(lines: readonly Line[]): StampedLine[] {
  const result: StampedLine[] = [];
  let underStamp = false;
  for (let line of lines) {
    const quoted = QUOTED_SPEECH.exec(line.text)?.[1];
    if (quoted) line = { ...line, text: quoted.replace(/["\\]"/g, '"'), start: line.start + 1 };
    const stamps = STAMPS.exec(line.text)?.[0];
    const leadIn = stamps ?? BULLET.exec(line.text)?.[0];
    if (leadIn) line = part(line, leadIn.length);
    if (line.text.includes("*")) line = { ...line, text: unstarred(line.text) };
    if (line.text.includes("_")) line = { ...line, text: line.text.replace(UNDERLINED, "$1") };
    const followsStamp: boolean = underStamp || stamps !== undefined;
    underStamp = followsStamp && !line.text;
    const place = PLACE_THEN_LABEL.exec(line.text);
    const name = STRAY_COLON.test(line.text) ? takeStrayName(result) : undefined;
    if (name) result.push({ ...line, text: name + line.text, start: Math.max(0, line.start - name.length) });
    else if (place) result.push(part(line, 0, place[0].length), part(line, place[0].length));
    else if (!underStamp) result.push(followsStamp ? { ...line, followsStamp } : line);
  }
  return result;
}

/** The names that open a speech within a line too: any that is often a label, or any that returns if line ends were lost. */
function runInSpeakers(lines: readonly Line[], uses: ReadonlyMap<string, number>): Set<string> {
  const usedOver = (counts: ReadonlyMap<string, number>, least: number) =>
    new Set([...counts].flatMap(([key, count]) => (count > least ? [key] : [])));
  const labelled = total([...uses.values()], (count) => count);
  if (labelled === 0 || labelled > MOST_RUN_TOGETHER_LINES) return usedOver(uses, 2);
  const within = lines.flatMap(({ text }) =>
    Array.from(text.matchAll(LABEL_IN_MID_LINE), ([, name]) => nameKey(name!)),
  );
  const all = tally(within);
  for (const [key, count] of uses) all.set(key, count + (all.get(key) ?? 0));
  return within.length > labelled && usedOver(all, 1).size > 1 ? usedOver(all, 1) : usedOver(uses, 2);
}

function splitAtSpeakers(line: Line, from: number, speakers: ReadonlySet<string>, mostlyUpper: boolean): Line[] {
  if (!line.text.includes(": ", from)) return [line];
  // In "Irene: sit down." she is spoken to, if labels are in capitals or no sentence opens.
  const labels = [...line.text.matchAll(LABEL_IN_MID_LINE)].filter(
    ({ 0: label, 1: name, index }) =>
      speakers.has(nameKey(name!)) &&
      (isUpperCase(name!) || (!mostlyUpper && !/\p{Ll}/u.test(line.text[index + label.length] ?? ""))),
  );
  const cuts = [0, ...labels.map(({ index }) => index)];
  return cuts.map((cut, index) => part(line, cut, cuts[index + 1]));
}

/** The label of each line, in whichever form most lines have one. */
function labelsOf(lines: readonly Line[], labelOf: (text: string) => Label | undefined): Array<Label | undefined> {
  const withColon = lines.map(({ text }) => labelOf(text));
  const [colons, filled] = [withColon.filter(Boolean).length, lines.filter(({ text }) => text).length];
  const others = colons > 0.2 * filled ? undefined : unusualLabels(lines, colons);
  return others?.map((label) => label && { ...label, style: "upper" }) ?? withColon;
}

/** Finds the lines that open a speech, and drops the header's fields. Also gives how often each speaker is named. */
export function transcriptLines(raw: readonly Line[]): { lines: TranscriptLine[]; uses: Map<string, number> } {
  const labelOf = labelFinder();
  const tidy = tidied(raw);
  const found = labelsOf(tidy, labelOf);
  const labels = found.filter((label) => label !== undefined);
  const uses = usesOf(labels);
  const speakers = runInSpeakers(tidy, uses);
  const mostlyUpper = labels.filter(({ style }) => style === "upper").length > 0.6 * labels.length;
  const inLowerCase = labels.every(({ label }) => label === label.toLowerCase());

  function speakerOf({ text }: Line, label: Label | undefined, before: Line | undefined): Label | undefined {
    if (isHeading(text) || isTransition(text) || LOG_ENTRY.test(text)) return undefined;
    if (!label) {
      const mistyped = mistypedLabel(text);
      return mistyped && (uses.get(mistyped.key) ?? 0) > 2 ? mistyped : undefined;
    }
    if (label.style === "upper" || uses.get(label.key)! > 1) return label;
    const midSentence =
      before && before.text.length > 30 && /[\p{L},]$/u.test(before.text) && !endsSentence(before.text);
    if (label.style === "title") return midSentence && mostlyUpper ? undefined : label;
    const pronoun = /\b(?:i|you|we|me|it|this|that|is|was)\b/i.test(label.key);
    return inLowerCase || !(midSentence || mostlyUpper || pronoun || /^\p{Ll}/u.test(text)) ? label : undefined;
  }

  const punctuated = tidy.filter(({ text }, index) => found[index] && endsSentence(text)).length > labels.length / 2;

  /** A field, or a title with a colon in it. */
  function isTitleLine({ text }: Line, label: Label | undefined): boolean {
    if (label && (uses.get(label.key)! > 1 || speakers.has(label.key))) return false;
    const unlikeSpeech = punctuated && text.length < 50 && !/[.!?…,"”)\]—-]$/.test(text);
    const heads = label && label.end < text.length && (mostlyUpper ? label.style !== "upper" : unlikeSpeech);
    return heads || headerField(text) !== undefined;
  }

  const lines: TranscriptLine[] = [];
  let inHeader = true;
  let castList: number | undefined;
  for (const [index, whole] of tidy.entries()) {
    const label = found[index];
    const opensCastList = inHeader && isCastHeading(whole.text);
    if (opensCastList) castList = lines.length;
    if (opensCastList || (inHeader && isTitleLine(whole, label))) continue;
    for (const [piece, line] of splitAtSpeakers(whole, label?.end ?? 0, speakers, mostlyUpper).entries()) {
      const before = inHeader ? undefined : lines.at(-1);
      const speaker = speakerOf(line, piece === 0 ? label : labelOf(line.text), before);
      lines.push({ text: line.text, start: line.start, indent: line.indent, label: speaker });
      if (speaker) inHeader = false;
    }
  }
  return { lines: withoutCredits(castList === undefined ? lines : withoutCastList(lines, castList), uses), uses };
}
