import {
  addresses,
  announcesTranslation,
  isDirection,
  isPersonal,
  isSpeech,
  mayBeSpeech,
  narrates,
  translationStart,
} from "./wording.js";

/** Brackets within a speech, with at most one level of brackets inside them. */
export const ASIDE = /[([](?:[^()[\]]|[([][^()[\]]{0,500}[)\]]){0,5000}[)\]]|\{[^{}]{0,500}\}/g;

/** As comics mark a translation. No tag ends as a sentence does. */
const ANGLED = /<{1,2}(\p{Lu}[^<>=]{0,300}[.!?…])>{1,2}/gu;
const FEWEST_FOR_A_HABIT = 2;

/** Gives words in angle brackets square ones, so that they are not taken for a tag. */
export const withSquareBrackets = (text: string): string => text.replace(ANGLED, "[$1]");

interface Aside {
  opener: string;
  words: string;
  start: number;
  end: number;
}

interface Speech {
  text: string;
  asides: Aside[];
  isAllAsides: boolean;
}

function speechOf(text: string): Speech {
  const asides = Array.from(text.matchAll(ASIDE), ({ 0: whole, index }) => ({
    opener: whole[0]!,
    words: whole.slice(1, -1).replace(/\s/g, " "),
    start: index,
    end: index + whole.length,
  }));
  return { text, asides, isAllAsides: asides.length > 0 && !/[\p{L}\d]/u.test(text.replace(ASIDE, "")) };
}

/** The kinds of bracket that a script keeps for translation: many of the speeches that are wholly in them are plainly said. */
function habitsOf(speeches: readonly Speech[]): string[] {
  const bracketed = speeches.filter(({ isAllAsides }) => isAllAsides);
  return ["(", "[", "{"].filter((kind) => {
    const uses = bracketed.map(({ asides }) => asides.filter(({ opener }) => opener === kind));
    const said = uses.filter((asides) => asides.some(({ words }) => isSpeech(words))).length;
    return said >= FEWEST_FOR_A_HABIT && said >= uses.filter(({ length }) => length > 0).length / 3;
  });
}

function isSpoken({ text, asides, isAllAsides }: Speech, place: number, habits: readonly string[]): boolean {
  const { opener, words, start, end } = asides[place]!;
  const above = asides[place - 1];
  const isAnnounced = above && !text.slice(above.end, start).trim() && announcesTranslation(above.words);
  const isHabit = habits.includes(opener);
  if ((isAnnounced || isHabit) && mayBeSpeech(words)) return true;
  if (isHabit && isAllAsides && place === asides.length - 1 && /\p{Ll}/u.test(words))
    return isSpeech(words) || !(isDirection(words) || announcesTranslation(words));
  if (isAllAsides || isAnnounced || isHabit) return isSpeech(words);
  // Braces hold a transcriber's remarks.
  if (opener === "{" || narrates(words)) return false;
  // Before a speech's words, "(Are you mad?)" is what the actor is to convey. After them it is what they mean.
  const isLast = !text.slice(end).trim();
  if (opener === "[" || isLast) return isSpeech(words) && addresses(words);
  const interruptsSentence = /[\p{L},] $/u.test(text.slice(Math.max(0, start - 2), start));
  return interruptsSentence && /^[ ,]{1,2}\p{Ll}/u.test(text.slice(end, end + 3)) && isPersonal(words);
}

function unbracketed(speech: Speech, habits: readonly string[]): string {
  let [result, from] = ["", 0];
  for (const [place, { words, start, end }] of speech.asides.entries()) {
    const skipped = translationStart(words);
    if (!skipped && !isSpoken(speech, place, habits)) continue;
    result += `${speech.text.slice(from, start)}${" ".repeat(1 + skipped)}${words.slice(skipped)} `;
    from = end;
  }
  return result + speech.text.slice(from);
}

/** A script's speeches, with spaces for the brackets that hold spoken words. Those that are left hold directions. */
export function withoutSpokenBrackets(texts: readonly string[]): string[] {
  const speeches = texts.map((text) => (/[([{]/.test(text) ? speechOf(text) : undefined));
  const habits = habitsOf(speeches.filter((speech) => speech !== undefined));
  return speeches.map((speech, index) => (speech ? unbracketed(speech, habits) : texts[index]!));
}
