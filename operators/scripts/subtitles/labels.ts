import { groupBy } from "../../lists.js";
import { holdsSpeech } from "../brackets/wording.js";
import { labelFinder, styleOf, usesOf } from "../labels.js";
import { endsSentence, isUpperCase } from "../lines.js";
import { isProductionNote, nameIn, nameKey } from "../speakers.js";
import type { CueLine } from "./cues.js";
import {
  announcesSpeech,
  type Identifier,
  identifierIn,
  isLikeAVerb,
  isVocal,
  withKnownSubject,
} from "./identifiers.js";

/** What opens a line of a cue. */
export interface Opening {
  /** Who says the rest of the line. */
  label?: string;
  /** Where the speech begins. */
  end: number;
  bracketed?: boolean;
  /** Someone who is heard here and may or may not say what follows. */
  heard?: string;
}

/** One of the brackets that open a line. */
interface Bracket extends Identifier {
  end: number;
  hasColon: boolean;
  /** Whether speech follows it within its cue. */
  opensSpeech: boolean;
}

const BRACKET = /(?:\[([^[\]]{1,80})\]|\(([^()]{1,80})\))(:?)\s*/gy;
/** As in "Orla, softly:". */
const MANNER = /(?<=^[^,:]{1,30}), (?:\p{Ll}+(?:ing|ly)|(?:on|over|in) [\p{L} ]{1,20})(?=:)/u;
const NAME_IN_SPEECH = /(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu;

const isOnlyASound = (line: string) => /^[[(].*[\])]$/.test(line) && !holdsSpeech(line.slice(1, -1));

function bracketsOf({ text, cue }: CueLine, below: CueLine | undefined): Bracket[] {
  const all = [...text.matchAll(BRACKET)];
  const spoken = all.findIndex((match) => holdsSpeech(match[1] ?? match[2]!));
  const matches = spoken < 0 ? all : all.slice(0, spoken);
  const last = matches.at(-1);
  const isAlone = last && last.index + last[0].length === text.length;
  const opensSpeech = !isAlone || (below?.cue === cue && !below.changes && !isOnlyASound(below.text));
  return matches.map((match) => ({
    ...identifierIn(match[1] ?? match[2]!),
    end: match.index + match[0].length,
    hasColon: match[3] === ":",
    opensSpeech,
  }));
}

const isCapitalised = ({ subject }: Identifier) => styleOf(subject) !== "loose";

/** A given name or a title, unless capitals hide a verb after it, as in TOBIN SCOFFS. */
const isPlainlyAName = ({ type, subject }: Identifier) =>
  type === "name" && (!isUpperCase(subject) || subject.includes(".") || !subject.split(" ").slice(1).some(isLikeAVerb));

/**
 * The words in brackets that are names: those that have a colon, that someone is called by, or that open speech again
 * and again and never stand alone as a sound does. Once subtitles are seen to name speakers so, one use is enough.
 */
function namesIn(brackets: readonly Bracket[], lines: readonly CueLine[]): Set<string> {
  const mentioned = new Set(lines.flatMap(({ text }) => text.match(NAME_IN_SPEECH) ?? []).map(nameKey));
  const candidates = brackets.filter((each) => each.type === "name" || (each.type === "word" && isCapitalised(each)));
  const uses = [...groupBy(candidates, ({ subject }) => nameKey(subject))];
  const introduces = (all: Bracket[]) =>
    all.every(({ opensSpeech, act }) => opensSpeech || act) && all.some((each) => !each.act || isVocal(each));
  const hasVerb = (key: string) => key.split(" ").some(isLikeAVerb);
  const certain = uses.filter(
    ([key, all]) =>
      all.some((each) => each.hasColon || isPlainlyAName(each)) ||
      mentioned.has(key.split(" ").at(-1)!) ||
      (all.length > 1 && introduces(all) && !hasVerb(key)),
  );
  const soundsInLowerCase = brackets
    .filter(({ type }) => type === "sound")
    .map((each) => /^\p{Ll}/u.test(each.subject));
  const capitalsAreNames = soundsInLowerCase.filter(Boolean).length > 0.8 * soundsInLowerCase.length;
  const isHabit = certain.reduce((sum, [, all]) => sum + all.length, 0) > 0.2 * lines.length;
  const likely = uses.filter(([key, all]) => {
    if (capitalsAreNames && !isUpperCase(all[0]!.subject)) return true;
    return certain.length > 0 && introduces(all) && (!hasVerb(key) || (isHabit && all.length > 1));
  });
  return new Set([...certain, ...likely].map(([key]) => key));
}

function bracketedOpening(brackets: readonly Bracket[], names: ReadonlySet<string>): Opening {
  const read = brackets.map((bracket) => ({ ...bracket, ...withKnownSubject(bracket, names) }));
  const people = read.filter(({ type, subject }) => type === "role" || names.has(nameKey(subject)));
  const speaker = people.find((each) => announcesSpeech(each) && (each.opensSpeech || !each.act));
  if (speaker) return { label: speaker.subject, end: speaker.end, bracketed: true };
  const stranger = read.find(
    ({ type, subject, act }) => type === "word" && !act && !subject.split(" ").some(isLikeAVerb),
  );
  return { end: 0, heard: (people[0] ?? (stranger?.opensSpeech ? stranger : undefined))?.subject };
}

/** How each line opens. A colon makes a label only where it is more than the start of a sentence that has one. */
export function openingsOf(lines: readonly CueLine[]): Opening[] {
  const labelOf = labelFinder();
  const brackets = lines.map((line, index) => bracketsOf(line, lines[index + 1]));
  const skipped = brackets.map((each) => each.at(-1)?.end ?? 0);
  const labels = lines.map(({ text }, index) =>
    labelOf(text.slice(skipped[index]).replace(MANNER, (words) => " ".repeat(words.length))),
  );
  const uses = usesOf(labels);
  const names = namesIn(brackets.flat(), lines);
  for (const label of labels) if (label && label.style !== "loose" && uses.get(label.key)! > 1) names.add(label.key);
  const dense = labels.filter(Boolean).length > 0.02 * lines.length;
  const voiced = lines.filter(({ voice }) => voice).length > labels.filter(Boolean).length;

  function colonLabel({ text, cue, changes }: CueLine, index: number): string | undefined {
    const [label, above] = [labels[index], lines[index - 1]];
    if (!label || voiced || isProductionNote(label.key)) return undefined;
    const opensCue = changes || above?.cue !== cue;
    const opensSentence = changes || !above || !/[\p{L},]$/u.test(above.text) || endsSentence(above.text);
    const recurs = uses.get(label.key)! > 1;
    if (label.style === "upper") return recurs || !isUpperCase(text) || dense ? label.label : undefined;
    const { type, subject, act } = withKnownSubject(identifierIn(nameIn(label.label)), names);
    const isPerson =
      (type === "role" || type === "name") && !/^(?:the|a|an|my|your|one|this|that|to|dear) /i.test(subject);
    if (label.style === "title")
      return recurs || (dense && opensCue) || (isPerson && opensSentence) ? label.label : undefined;
    if (isPerson && (opensSentence || (opensCue && dense)) && (type === "name" || !act || recurs)) return subject;
    return opensCue && dense && (recurs || (label.end === text.length && /^\p{Lu}/u.test(text)))
      ? label.label
      : undefined;
  }

  return lines.map((line, index) => {
    if (line.voice) return { label: line.voice, end: 0 };
    const opening = bracketedOpening(brackets[index]!, names);
    const label = opening.label === undefined ? colonLabel(line, index) : undefined;
    return label ? { label, end: skipped[index]! + labels[index]!.end } : opening;
  });
}
