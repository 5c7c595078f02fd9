import { withoutSpokenBrackets } from "../brackets/asides.js";
import { isUpperCase, squeeze } from "../lines.js";
import { nameKey } from "../speakers.js";
import type { CueLine } from "./cues.js";
import { openingsOf } from "./labels.js";

/** One speaker's part of a cue. */
export interface Caption {
  text: string;
  label: string | null;
  /** Whether the label is a <v> tag, which is no part of what is shown. */
  tagged: boolean;
  /** Whether a dash or ">>" says that the speaker changes here. */
  changes: boolean;
  bracketed: boolean;
  /** Someone who has been heard since the last caption, and so may say this one. */
  heard?: string;
  /** In seconds. */
  start: number;
  end: number;
}

const SOUND = /\[[^[\]]*\]|\([^()]*\)|[♪♫]/g;
const SONG = /^(?:[♪♫]|# )/;

/** The speech of the cues, without sounds, cut wherever the speaker may change. */
export function captionsOf(lines: readonly CueLine[]): Caption[] {
  const openings = openingsOf(lines);
  const captions: Caption[] = [];
  for (const [index, { text, voice, changes, cue }] of lines.entries()) {
    const { label = null, end: from, bracketed = false, heard } = openings[index]!;
    const words = text.slice(from);
    const follows = lines[index - 1]?.cue === cue && !changes && !label;
    // A label on a line of its own is not undone by a sound under it.
    if (follows && (!heard || captions.at(-1)!.text === "")) captions.at(-1)!.text += ` ${words}`;
    else {
      const { startTime: start, endTime: end } = cue;
      captions.push({ text: words, label, tagged: Boolean(voice), bracketed, heard, changes, start, end });
    }
  }
  let unanswered: string | undefined;
  const spoken = withoutSpokenBrackets(captions.map(({ text }) => text));
  return captions.flatMap((caption, index) => {
    const { label, heard = unanswered } = caption;
    const text = !label && SONG.test(caption.text) ? "" : squeeze(spoken[index]!.replace(SOUND, " "));
    unanswered = text || label ? undefined : heard;
    return text || label ? [{ ...caption, text, heard }] : [];
  });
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
  const inBroadcastStyle =
    labelled.filter(({ label, place }) => isUpperCase(label) || captions[place]!.bracketed).length >
    labelled.length / 2;
  const marked = labelled.every(({ place }) => captions[place]!.changes);
  const answers = captions.filter(({ label }, place) => !label && captions[place - 1]?.text.endsWith("?")).length;
  const dense = labelled.length >= 0.25 * captions.length && answers <= 0.25 * labelled.length;
  return labelled.length > 1 && namedAgain <= 0.25 * labelled.length && (!inBroadcastStyle || marked || dense);
}
