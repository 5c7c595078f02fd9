import { type Label, labelFinder, styleOf, usesOf } from "../labels.js";
import { isUpperCase, squeeze } from "../lines.js";
import { isProductionNote, nameKey } from "../speakers.js";
import type { CueLine } from "./cues.js";
import { isEvent } from "../transcript/directions.js";

/** One speaker's part of a cue. */
export interface Caption {
  text: string;
  label: string | null;
  /** Whether the label is a <v> tag, which is no part of what is shown. */
  tagged: boolean;
  /** Whether a dash or ">>" says that the speaker changes here. */
  changes: boolean;
  /** In seconds. */
  start: number;
  end: number;
}

const SOUND = /\[[^[\]]*\]|\([^()]*\)|[♪♫]/g;
const SONG = /^[♪♫]/;
const BRACKETED_NAME = /^[[(](\p{Lu}[\p{L}\d_. '’-]{1,30})[\])](:?)\s*/u;
const NAME_IN_SPEECH = /(?<=[\p{Ll},] )\p{Lu}\p{Ll}+/gu;
const MANNER = /^(?:in|on|over|through|speak(?:s|ing))\s|^(?:English|French|German|Italian|Spanish|Russian|\w+nese)$/i;
const LIKE_A_SOUND = /\w{3}(?:ing|ly|ed)\b/i;
/** As in SCOFFS and CLEARS THROAT, but also in JAMES. */
const LIKE_A_VERB = /^\w+s\b|s$/i;

/**
 * Brackets hold sounds as well as names. A name has a colon, or someone is called by it, or it opens speech again and
 * again and never stands alone as a sound does.
 */
function bracketedLabels(lines: readonly CueLine[]): Array<Pick<Label, "label" | "end"> | undefined> {
  const mentioned = new Set(lines.flatMap(({ text }) => text.match(NAME_IN_SPEECH) ?? []).map(nameKey));
  const found = lines.map(({ text }) => BRACKETED_NAME.exec(text));
  const openings = new Map<string, number>();
  for (const [index, match] of found.entries()) {
    if (!match) continue;
    const [{ text, cue }, below] = [lines[index]!, lines[index + 1]];
    const opensSpeech = match[0].length < text.length || (below?.cue === cue && !below.changes);
    openings.set(match[1]!, (openings.get(match[1]!) ?? 0) + (opensSpeech ? 1 : -Infinity));
  }
  const named = found.map((match) => {
    const name = match?.[1];
    return name && !MANNER.test(name) && !isEvent(name) && styleOf(name) !== "loose" ? name : "";
  });
  const recurring = named.map((name) => openings.get(name)! > 1 && !LIKE_A_SOUND.test(name));
  const isHabit =
    named.filter((name, index) => recurring[index] && !LIKE_A_VERB.test(name)).length > 0.2 * lines.length;
  return named.map((name, index) => {
    if (!name) return undefined;
    const [opening, , colon] = found[index]!;
    const recurs = recurring[index] && (isHabit || !LIKE_A_VERB.test(name));
    const isName = colon || recurs || mentioned.has(nameKey(name.split(" ").at(-1)!));
    return isName ? { label: name, end: opening.length } : undefined;
  });
}

/** The label of each line, where it is more than the start of a sentence that has a colon in it. */
function labelsOf(lines: readonly CueLine[]): Array<Pick<Label, "label" | "end"> | undefined> {
  const labelOf = labelFinder();
  const found = lines.map(({ text }) => labelOf(text));
  const uses = usesOf(found);
  const bracketed = bracketedLabels(lines);
  const dense = found.filter(Boolean).length > 0.02 * lines.length;
  const voiced = lines.filter(({ voice }) => voice).length > found.filter(Boolean).length;
  return lines.map(({ text, voice, cue, changes }, index) => {
    if (voice) return { label: voice, end: 0 };
    const label = found[index];
    if (!label || voiced || isProductionNote(label.key)) return bracketed[index];
    const opensCue = changes || lines[index - 1]?.cue !== cue;
    const recurs = uses.get(label.key)! > 1;
    if (label.style === "upper") return recurs || !isUpperCase(text) || dense ? label : undefined;
    if (label.style === "title") return recurs || (dense && opensCue) ? label : undefined;
    return opensCue && dense && (recurs || (label.end === text.length && /^\p{Lu}/u.test(text))) ? label : undefined;
  });
}

/** The speech of the cues, without sounds, cut wherever the speaker may change. */
export function captionsOf(lines: readonly CueLine[]): Caption[] {
  const labels = labelsOf(lines);
  const captions: Caption[] = [];
  for (const [index, { text, voice, changes, cue }] of lines.entries()) {
    const label = labels[index];
    const words = text.slice(label?.end);
    if (!label && !changes && lines[index - 1]?.cue === cue) captions.at(-1)!.text += ` ${words}`;
    else {
      const { startTime: start, endTime: end } = cue;
      captions.push({ text: words, label: label?.label ?? null, tagged: Boolean(voice), changes, start, end });
    }
  }
  return captions
    .filter(({ text, label }) => label || !SONG.test(text))
    .map((caption) => ({ ...caption, text: squeeze(caption.text.replace(SOUND, " ")) }))
    .filter(({ text, label }) => text || label);
}

/**
 * Whether a label holds until the next one. It does not in subtitles that name only speakers who are out of sight:
 * these change speaker or answer a question without a name, begin without one, or name one speaker twice running.
 */
export function labelsEveryChange(captions: readonly Caption[]): boolean {
  const labelled = captions.flatMap(({ label }, place) => (label ? [{ label, key: nameKey(label), place }] : []));
  const unnamedChanges = captions.filter(({ label, changes }) => changes && !label).length;
  const namedAgain = labelled.filter(({ key, place }, index) => {
    const before = labelled[index - 1];
    return before?.key === key && before.place < place - 1;
  }).length;
  if (labelled[0]!.place > 0.02 * captions.length || unnamedChanges > 0.25 * labelled.length) return false;
  if (labelled.every(({ place }) => captions[place]!.tagged)) return true;
  const inBroadcastStyle = labelled.filter(({ label }) => isUpperCase(label)).length > labelled.length / 2;
  const marked = labelled.every(({ place }) => captions[place]!.changes);
  const answers = captions.filter(({ label }, place) => !label && captions[place - 1]?.text.endsWith("?")).length;
  const dense = labelled.length >= 0.25 * captions.length && answers <= 0.25 * labelled.length;
  return labelled.length > 1 && namedAgain <= 0.25 * labelled.length && (!inBroadcastStyle || marked || dense);
}
