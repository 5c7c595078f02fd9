import type { Turn } from "../../../schemas/records.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { bigrams } from "../../dialogue/bigrams.js";
import { groupBy } from "../../lists.js";
import type { CoupleTallies, PassageFeatures } from "./couple-tally.js";
import { spokenCues } from "./cue-phrases.js";
import { ONCE } from "./features.js";

/** Speakers address each other at the start and the end of a speech, and the middle of a long one is for no one. */
const CHARACTERS_READ_AT_EACH_END = 600;

function wordsIn(text: string): string[] {
  const reach = CHARACTERS_READ_AT_EACH_END;
  const read = text.length > 2 * reach ? `${text.slice(0, reach)} . ${text.slice(-reach)}` : text;
  return (
    read
      .toLowerCase()
      .replaceAll("’", "'")
      .match(/[a-z]+(?:'[a-z]+)?|[?!]|\.(?= )/g) ?? []
  );
}

interface Speech extends Turn {
  index: number;
  character: SeriesCharacter | undefined;
  words: number;
  features: PassageFeatures;
  isLoving: boolean;
  /** How many of its two neighbours it makes a bigram with. */
  neighbours: number;
}

function speechOf(
  { speaker, text, scene, afterGap }: Turn,
  index: number,
  character: SeriesCharacter | undefined,
  tallies: CoupleTallies,
): Speech {
  const words = wordsIn(text);
  const cues = spokenCues(words);
  const features = cues.map((cue) => `cue:${cue}`);
  words.forEach((word, at) => {
    features.push(`says:${word}`);
    if (at > 0) features.push(`says:${words[at - 1]} ${word}`);
  });
  for (const cue of new Set(cues)) tallies.cues.set(cue, (tallies.cues.get(cue) ?? 0) + 1);
  const isLoving = cues.some((cue) => cue === "love" || cue === "courtship");
  return {
    speaker,
    text,
    scene,
    afterGap,
    index,
    character,
    words: words.length,
    features: tallies.passage(features),
    isLoving,
    neighbours: 0,
  };
}

/** Counts each turn for the speakers before and after it, half for each. */
export function countDialogue(
  turns: readonly Turn[],
  characters: ReadonlyMap<string, SeriesCharacter>,
  tallies: CoupleTallies,
): void {
  const speeches = turns.map((turn, index) => speechOf(turn, index, characters.get(turn.speaker), tallies));
  const exchanges = bigrams(speeches);
  for (const { subject, object } of exchanges) for (const speech of [subject, object]) speech.neighbours++;
  for (const { subject, object } of exchanges) {
    const couple = tallies.of(subject.character, object.character);
    if (!couple) continue;
    const opener = couple.sideOf(subject.character!);
    const score = subject.features.strongestLeaning + object.features.strongestLeaning;
    if (score > (couple.exchanges[opener]?.score ?? -Infinity))
      couple.exchanges[opener] = { line: subject.text, reply: object.text, score };
    couple.bigrams[opener]++;
    couple.scenes.add(subject.scene);
    const lines = () => [subject, object].map(({ character, text }) => ({ speaker: character!.name, text }));
    for (const speech of [subject, object]) {
      const side = couple.sideOf(speech.character!);
      couple.count(speech.features, side, ONCE / speech.neighbours);
      couple.words[side] += speech.words;
      couple.romance += Number(speech.isLoving) / speech.neighbours;
    }
    // With the same speaker on both sides of it, there is no doubt whom a turn is for.
    for (const [speech, other] of [[subject, object] as const, [object, subject] as const]) {
      const beyond = speeches[2 * speech.index - other.index];
      const isForOther = speech.neighbours === 1 || beyond!.character === other.character;
      if (isForOther) couple.offer(speech.features, couple.sideOf(speech.character!), lines);
    }
  }
  for (const scene of groupBy(speeches, (speech) => speech.scene).values()) {
    const [one, other, third] = new Set(scene.map(({ character }) => character));
    const couple = third ? undefined : tallies.of(one, other);
    if (couple) couple.scenesAlone++;
  }
}
