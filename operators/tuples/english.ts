import { InputError } from "../../schemas/errors.js";
import { particles } from "../lexicon/titles.js";
import { wordSet } from "../lexicon/word-lists.js";

// Each list leaves out the words that are as common on the other side, such as "a", "in", "die" and "no".
const english = wordSet(`the and of to that with his her he she it they them their him you your this from by at are
  were be been has have had not but who what when where which after while out up into about there would can could is
  my we our don't i'm it's yes how why if then does did for i`);
const foreign = wordSet(`el los las del una que por para con pero sus su y es en se la le les des du une et est dans
  qui pour avec sur il elle pas ne je vous nous ce au aux un de der das und ist nicht ein eine einen mit sich auf dem
  den zu von ich sie er wird di che della gli non sono si lo uma os com ao da em seu sua het een van niet zijn op dat
  och att som og det ikke jag jeg på är się nie że na jest ve bir bu ile ja ei yang dan itu dengan ke ki ka hai aur`);

const sampleCount = 8;
const sampleLength = 100;

/** Stretches from all through a long text, so that one foreign scene does not decide. */
function sampleOf(text: string): string {
  const step = Math.floor(text.length / sampleCount);
  if (step <= sampleLength) return text;
  return Array.from({ length: sampleCount }, (_, index) => text.slice(index * step, index * step + sampleLength)).join(
    " ",
  );
}

/** Judges by alphabet and function words. A text too short to tell counts as English. */
export function isEnglish(text: string): boolean {
  const sample = sampleOf(text);
  let [words, inflected, englishWords, foreignWords, latinLetters, otherLetters] = [0, 0, 0, 0, 0, 0];
  const all = sample.match(/[\p{L}']+/gu) ?? [];
  for (const [index, word] of all.entries()) {
    if (word.charCodeAt(0) < 0x250) latinLetters += word.length;
    else otherLetters += word.length;
    const lower = word.toLowerCase();
    if (english.has(lower)) englishWords++;
    else if (foreign.has(lower) && !(particles.has(lower) && /^\p{Lu}/u.test(all[index + 1] ?? ""))) foreignWords++;
    // Names belong to no language, so a list of them is not held against the text.
    if (lower !== word) continue;
    words++;
    if (/(s|ed|ing|ly)$|^(an?|in|on|no|me)$/.test(word)) inflected++;
  }
  if (otherLetters > Math.max(latinLetters, 12)) return englishWords * 30 > otherLetters;
  if (foreignWords >= 3 && foreignWords > 2 * englishWords) return false;
  if (englishWords === 0 && (foreignWords >= 2 || (words >= 8 && inflected === 0))) return false;
  return words < 15 || englishWords >= 0.05 * words;
}

export const NOT_ENGLISH = "its text is not English, the only language that can be parsed";

export function requireEnglish(text: string): void {
  if (!isEnglish(text)) throw new InputError(NOT_ENGLISH);
}
