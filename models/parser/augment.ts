import type { Sentence, Word } from "../../operators/parser/sentence.js";
import type { TrainingWord } from "./learner.js";

const CHANCE = {
  present: 0.4,
  newNames: 0.3,
  capitalNames: 0.08,
  allCapitals: 0.01,
  noStop: 0.03,
  unknownName: 0.15,
  unknown: 0.04,
};

export const isName = ({ tag, person, relation, text }: Word): boolean =>
  tag === "PROPN" && person > 0.8 && relation !== "nmod:desc" && /^\p{Lu}\p{Ll}+$/u.test(text);

function hasSingularSubject(sentence: Sentence, verb: number): boolean {
  const subject = sentence.find(({ head, relation }) => head === verb && relation === "nsubj");
  if (subject) return /^NNP?$/.test(subject.fineTag) || /^(he|she|it)$/i.test(subject.text);
  return sentence[verb]!.relation === "conj" && hasSingularSubject(sentence, sentence[verb]!.head);
}

function thirdPerson(lemma: string): string {
  if (lemma === "have") return "has";
  return /([sxz]|[cs]h|[^o]o)$/.test(lemma) ? `${lemma}es` : `${lemma.replace(/(?<=[^aeiou])y$/, "ie")}s`;
}

/** Plots are told in the present, where "phones" could be a noun, but the treebanks tell their stories in the past. */
export function inPresent(sentence: Sentence): Sentence {
  return sentence.map((word, index) => {
    const { tag, fineTag, text, lemma } = word;
    // The teacher gives no lemmas.
    const isKnownPast = tag === "VERB" && fineTag === "VBD" && lemma !== text && lemma !== "be";
    if (!isKnownPast || !hasSingularSubject(sentence, index)) return word;
    return { ...word, text: thirdPerson(lemma), fineTag: "VBZ" };
  });
}

/** A variant of a sentence, closer to plots and scripts: the present tense, other names, names in capitals, and unknown words. */
export function vary(sentence: Sentence, names: string[], random: () => number): TrainingWord[] {
  const happens = (chance: number) => random() < chance;
  const [newNames, capitalNames] = [happens(CHANCE.newNames), happens(CHANCE.capitalNames)];
  const allCapitals = happens(CHANCE.allCapitals);
  const last = sentence.length - 1;
  const losesStop =
    happens(CHANCE.noStop) && sentence[last]!.relation === "punct" && sentence.every(({ head }) => head !== last);
  const words = happens(CHANCE.present) ? inPresent(sentence) : sentence;
  return (losesStop ? words.slice(0, last) : words).map((word) => {
    let { text } = word;
    if (newNames && isName(word)) text = names[Math.floor(random() * names.length)]!;
    if (allCapitals || (capitalNames && word.person > 0.8 && word.tag !== "PRON")) text = text.toUpperCase();
    const isOpenClass = /^(NOUN|VERB|ADJ|ADV)$/.test(word.tag);
    const disguised = happens(word.tag === "PROPN" ? CHANCE.unknownName : isOpenClass ? CHANCE.unknown : 0);
    return text === word.text && !disguised ? word : { ...word, text, disguised };
  });
}
