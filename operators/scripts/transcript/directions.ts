import { isEvent } from "../brackets/sounds.js";
import { isHeading } from "../headings.js";
import { nameKey } from "../speakers.js";

const SCENE_CHANGE =
  /^(?:(?:the |first |next |new ){0,2}scene\b|cuts? (?:back )?to\b|time[- ]lapse|flashback\b|meanwhile\b|(?:\w+ ){0,3}later\b|(?:the )?next (?:day|morning)\b|fades? (?:in|out|to)\b|black ?out\b)/i;
const MOST_WORDS_OF_A_PLACE = 10;

/** "[Bridge]" names a place, where "[Mara sits]" and "[door slams]" tell what happens. */
function namesPlace(text: string, speakers: ReadonlyMap<string, number>): boolean {
  const words = text.split(" ", MOST_WORDS_OF_A_PLACE + 1);
  if (words.length > MOST_WORDS_OF_A_PLACE || /^\p{Ll}|[.!?]$/u.test(text) || isEvent(text)) return false;
  const [first = "", second = ""] = words;
  return !(speakers.has(nameKey(first)) && /^(?:and|\p{Ll}+(?:s|ly|ing))$/u.test(second) && second !== "quarters");
}

/**
 * Tells which of a transcript's directions open a scene. Square brackets may hold places or actions, and a transcript
 * mostly keeps to one use of them.
 */
export function sceneTest(
  squareDirections: readonly string[],
  speakers: ReadonlyMap<string, number>,
): (direction: string, square: boolean) => boolean {
  const places = squareDirections.filter((text) => namesPlace(text, speakers));
  const holdPlaces = places.length >= 0.5 * squareDirections.length;
  return (direction, square) =>
    isHeading(direction) || SCENE_CHANGE.test(direction) || (square && holdPlaces && namesPlace(direction, speakers));
}
