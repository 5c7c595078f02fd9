import { InputError } from "../../../schemas/errors.js";
import { type Element, scene, speech } from "../element.js";
import { nameKey, speakersIn } from "../speakers.js";
import { cueLinesOf } from "./cues.js";
import { type Caption, captionsOf, labelsEveryChange } from "./captions.js";

/** Subtitles mark no scenes, so a silence this long stands for a change of scene. */
const SCENE_SILENCE_SECONDS = 10;

/** Below this share of captions, labels are too rare for two named speakers ever to follow each other. */
const FEWEST_LABELS = 0.002;

const unlabelled = (what: string) =>
  new InputError(`these subtitles name ${what}: use a version with labels such as "NAME:" or <v Name>`);

const finishesSentence = (before: Caption, { text }: Caption) =>
  /[,;]$/.test(before.text) || (/^(?:\.\.\.|…)? ?\p{Ll}/u.test(text) && !/[^.][.!?]$/.test(before.text.slice(-2)));

export function readSubtitles(text: string): Element[] {
  const captions = captionsOf(cueLinesOf(text));
  const named = captions.filter(({ label }) => label && speakersIn(label).length > 0);
  if (named.length === 0 || (named.length === 1 && !named[0]!.text)) throw unlabelled("no speakers");
  const everyChange = labelsEveryChange(captions);
  if (!everyChange && named.length < FEWEST_LABELS * captions.length) {
    throw unlabelled(`a speaker for only ${named.length} of ${captions.length} captions`);
  }
  const elements: Element[] = [];
  let label: string | null = null;
  for (const [index, caption] of captions.entries()) {
    const before = captions[index - 1];
    if (before && caption.start - before.end > SCENE_SILENCE_SECONDS) elements.push(scene);
    const holds: boolean = everyChange && (!caption.heard || nameKey(caption.heard) === nameKey(label ?? ""));
    const sameSpeaker: boolean =
      !!before && !caption.changes && (holds || !before.text || finishesSentence(before, caption));
    label = caption.label ?? (sameSpeaker ? label : null);
    elements.push(speech(label, caption.text));
  }
  return elements;
}
