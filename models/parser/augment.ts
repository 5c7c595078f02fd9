import type { Sentence, Word } from "../../operators/parser/sentence.js";
import type { TrainingWord } from "./learner.js";

const CHANCE = { newNames: 0.3, capitalNames: 0.08, allCapitals: 0.01, noStop: 0.03, unknownName: 0.15, unknown: 0.04 };

export const isName = ({ tag, person, relation, text }: Word): boolean =>
  tag === "PROPN" && person > 0.8 && relation !== "nmod:desc" && /^\p{Lu}\p{Ll}+$/u.test(text);

/** A variant of a sentence, closer to plots and scripts: other names, names in capitals, and unknown words. */
export function vary(sentence: Sentence, names: string[], random: () => number): TrainingWord[] {
  const happens = (chance: number) => random() < chance;
  const [newNames, capitalNames] = [happens(CHANCE.newNames), happens(CHANCE.capitalNames)];
  const allCapitals = happens(CHANCE.allCapitals);
  const last = sentence.length - 1;
  const losesStop =
    happens(CHANCE.noStop) && sentence[last]!.relation === "punct" && sentence.every(({ head }) => head !== last);
  return (losesStop ? sentence.slice(0, last) : sentence).map((word) => {
    let { text } = word;
    if (newNames && isName(word)) text = names[Math.floor(random() * names.length)]!;
    if (allCapitals || (capitalNames && word.person > 0.8 && word.tag !== "PRON")) text = text.toUpperCase();
    const isOpenClass = /^(NOUN|VERB|ADJ|ADV)$/.test(word.tag);
    const disguised = happens(word.tag === "PROPN" ? CHANCE.unknownName : isOpenClass ? CHANCE.unknown : 0);
    return text === word.text && !disguised ? word : { ...word, text, disguised };
  });
}
