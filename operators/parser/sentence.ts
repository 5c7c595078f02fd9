export interface Word {
  text: string;
  /** Empty until the word is parsed. */
  lower: string;
  /** Where the word lies in the text that was parsed, in UTF-16 units. */
  start: number;
  end: number;
  lemma: string;
  /** The universal part of speech, such as `PROPN`. */
  tag: string;
  /** The Penn Treebank tag, such as `VBN`. */
  fineTag: string;
  /** The index of the word's head in its sentence, or -1 for the root. */
  head: number;
  /** The Universal Dependencies relation with its subtype, such as `nsubj:pass`. */
  relation: string;
  /** How likely it is, from 0 to 1, that this word heads or is part of a name for a person. */
  person: number;
}

export type Sentence = Word[];

export interface Parser {
  /** Splits each text into sentences and words and parses them. Many texts in one call are parsed faster. */
  parse(texts: readonly string[]): Sentence[][];
  /** Parses sentences that are already split into words. */
  parseWords(sentences: readonly (readonly string[])[]): Sentence[];
}

/** A word that is yet to be parsed. */
export function wordAt(text: string, start: number): Word {
  const end = start + text.length;
  return {
    text,
    lower: "",
    start,
    end,
    lemma: text,
    tag: "X",
    fineTag: "XX",
    head: -1,
    relation: "dep",
    person: Number.NaN,
  };
}
