import { InputError } from "../../schemas/errors.js";
import { type Element, scene, speech } from "./element.js";
import { cueLinesOf } from "./subtitle-cues.js";
import { type Caption, captionsOf, labelsEveryChange } from "./subtitle-labels.js";

/** Subtitles mark no scenes, so a silence this long stands for a change of scene. */
const SCENE_SILENCE_SECONDS = 10;

const finishesSentence = (before: Caption, { text }: Caption) =>
  /[,;]$/.test(before.text) || (/^(?:\.\.\.|…)? ?\p{Ll}/u.test(text) && !/[^.][.!?]$/.test(before.text.slice(-2)));

export function readSubtitles(text: string): Element[] {
  const captions = captionsOf(cueLinesOf(text));
  if (!captions.some(({ label }) => label)) {
    throw new InputError('these subtitles name no speakers: use a version with labels such as "NAME:" or <v Name>');
  }
  const everyChange = labelsEveryChange(captions);
  const elements: Element[] = [];
  let label: string | null = null;
  for (const [index, caption] of captions.entries()) {
    const before = captions[index - 1];
    if (before && caption.start - before.end > SCENE_SILENCE_SECONDS) elements.push(scene);
    const sameSpeaker =
      before && !caption.changes && (everyChange || !before.text || finishesSentence(before, caption));
    label = caption.label ?? (sameSpeaker ? label : null);
    elements.push(speech(label, caption.text));
  }
  return elements;
}
