import { InputError } from "../../schemas/errors.js";
import type { Element } from "./element.js";

const EPISODE_TITLE =
  /^[ \t#=*]{0,40}(?:(?:season|series) (\d{1,2})\W{1,3}episode |s(\d{1,2})e|(\d{1,2})x(?=\d\d\b))(\d{1,3})\b.{0,80}$/gim;
/** A link to the next episode has no dialogue under it. */
const FEWEST_SPEECHES = 2;

/** A text is one document, so its episodes would run together. */
export function requireOneEpisode(text: string, elements: readonly Element[]): void {
  const titles = [...text.matchAll(EPISODE_TITLE)];
  const speechesUnder = titles.map(() => 0);
  let place = -1;
  for (const element of titles.length > 1 ? elements : []) {
    if (element.type !== "speech") continue;
    while ((titles[place + 1]?.index ?? Infinity) < element.start) place++;
    if (place >= 0) speechesUnder[place]!++;
  }
  const numbers = titles
    .filter((_, index) => speechesUnder[index]! >= FEWEST_SPEECHES)
    .map(([, one, other, third, episode]) => `${Number(one ?? other ?? third)}x${episode!.padStart(2, "0")}`);
  const [first, second] = new Set(numbers);
  if (second) throw new InputError(`it holds the episodes ${first} and ${second}: save each as its own file`);
}
