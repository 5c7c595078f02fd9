import type { Extraction } from "../../../schemas/records.js";
import { isDescription } from "../../characters/names/labels.js";
import { parseName } from "../../characters/names/name.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import type { CoupleTallies } from "./couple-tally.js";

const TOPICS = Object.entries({
  romance:
    /\b(dat(e[ds]?|ing)|kiss\w*|in love|loves?|(boy|girl)friend|together|couple|relationship|sle(ep|eping|pt) with|sex|crush|feelings|going out|hook\w* up|romantic)\b/i,
  marriage: /\b(marr(y|ied|ying|iage)|wedding|engage(d|ment)|propos(e|ed|ing)|fianc[eé]e?|wife|husband|honeymoon)\b/i,
  parting: /\b((broke|break\w*|broken|split) up|dump\w*|ex|divorce\w*|cheat\w*|get over)\b/i,
  hostility: /\b(hates?|kill\w*|destroy|capture\w*|defeat\w*|enemy|murder\w*|betray\w*|revenge|escape\w*)\b/i,
  work: /\b(boss|fired?|hired?|works?|working|office|meeting|orders?|job)\b/i,
});
/** Words on these topics bear on a couple even in an episode where the two never talk. */
const TELLING = new Set(["romance", "marriage", "parting"]);
const MAX_NAMED = 2;
/** In a longer sentence, a name and a topic need have nothing to do with each other. */
const MAX_CHARACTERS = 600;

/** By the words of their names that no one else has. */
function byNameWord({ characters: appearances }: Extraction, characters: ReadonlyMap<string, SeriesCharacter>) {
  const bearers = new Map<string, SeriesCharacter | null>();
  for (const { name, aliases, speaks } of appearances) {
    const character = characters.get(name);
    const names = [name, ...aliases].map(parseName);
    if (!character || isDescription(names[0]!)) continue;
    for (const word of names.flatMap(({ words }) => (speaks ? words : words.slice(0, 1)))) {
      const isShared = bearers.has(word) && bearers.get(word)?.name !== character.name;
      bearers.set(word, isShared ? null : character);
    }
  }
  return bearers;
}

/** "Ana, listen" and "Thanks, Ana." speak to her, not of her. */
const isCalled = (before: string, after: string) => /(^|,)\s*$/.test(before) && /^\s*([,.!?]|$)/.test(after);

/** Counts what is said of someone who is not spoken to: "Bo and I broke up", "Ana and Bo are dating". */
export function countHearsay(
  source: Extraction,
  characters: ReadonlyMap<string, SeriesCharacter>,
  tallies: CoupleTallies,
): void {
  if (source.turns.length === 0) return;
  const bearers = byNameWord(source, characters);
  const sentences = source.turns.flatMap(({ speaker, text }) =>
    text.split(/(?<=[.!?]) /).map((sentence) => ({ speaker, sentence })),
  );
  sentences.forEach(({ speaker: label, sentence }) => {
    const speaker = characters.get(label);
    if (sentence.length > MAX_CHARACTERS) return;
    const named = [...sentence.matchAll(/\p{Lu}\p{Ll}+/gu)].flatMap(({ 0: word, index }) => {
      const character = bearers.get(word.toLowerCase());
      if (!character || character.name === speaker?.name) return [];
      const [before, after] = [sentence.slice(0, index), sentence.slice(index + word.length)];
      return isCalled(before, after) ? [] : [{ character, before, after }];
    });
    const people = [...new Set(named.map(({ character }) => character))];
    if (!speaker || people.length === 0 || people.length > MAX_NAMED) return;
    const isOfSpeaker = people.length === 1;
    if (isOfSpeaker && !/\b(I|me|my|we|us|our)\b/i.test(sentence)) return;
    const isJoined = isOfSpeaker
      ? named.some(({ before, after }) => /^ and (I|me)\b/.test(after) || /\bme and $/i.test(before))
      : named.some(
          ({ before }, index) => index > 0 && before === `${sentence.slice(0, -named[index - 1]!.after.length)} and `,
        );
    const topics = TOPICS.flatMap(([topic, pattern]) => (pattern.test(sentence) ? [topic] : []));
    const subject = isOfSpeaker ? speaker : people[1]!;
    const couple = tallies.of(subject, people[0]);
    if (!couple) return;
    const form = `${isOfSpeaker ? "speaks of" : "named"}${isJoined ? " as two" : ""}`;
    const passage = tallies.passage([form, ...topics.map((topic) => `${form} ${topic}`)].map((cue) => `cue:${cue}`));
    const side = couple.sideOf(subject);
    for (const each of isOfSpeaker ? [side] : [0, 1]) couple.count(passage, each);
    couple.offer(passage, side, () => [{ speaker: isOfSpeaker ? speaker.name : null, text: sentence }]);
    if (isJoined || topics.some((topic) => TELLING.has(topic))) couple.hearsay++;
    if (topics.includes("romance")) couple.romance += 0.5;
  });
}
