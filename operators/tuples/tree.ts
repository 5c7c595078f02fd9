import type { Sentence, Word } from "../parser/sentence.js";

/** A word with its place in the dependency tree. */
export interface Token extends Omit<Word, "head"> {
  index: number;
  /** The words beside it in its sentence. */
  previous: Token | null;
  next: Token | null;
  parent: Token | null;
  /** In the order of the text. */
  children: Token[];
}

export function treeOf(sentence: Sentence): Token[] {
  const tokens: Token[] = [];
  let previous: Token | null = null;
  for (const { text, lower, start, end, lemma, tag, fineTag, relation, person } of sentence) {
    const token: Token = {
      text,
      start,
      end,
      lemma,
      tag,
      fineTag,
      relation,
      person,
      index: tokens.length,
      lower: lower || text.toLowerCase(),
      previous,
      next: null,
      parent: null,
      children: [],
    };
    if (previous) previous.next = token;
    tokens.push(token);
    previous = token;
  }
  for (const token of tokens) {
    const { head } = sentence[token.index]!;
    if (head < 0) continue;
    token.parent = tokens[head]!;
    token.parent.children.push(token);
  }
  return tokens;
}

export function childOf(token: Token, relation: string): Token | undefined {
  for (const child of token.children) if (child.relation === relation) return child;
  return undefined;
}

export const isSubject = ({ relation }: Token): boolean => relation === "nsubj" || relation === "nsubj:pass";

export const isPlural = ({ fineTag }: Token): boolean => fineTag === "NNS" || fineTag === "NNPS";

export const isNominal = ({ tag }: Token): boolean => tag === "NOUN" || tag === "PROPN" || tag === "PRON";

/** The first of a run of conjuncts, which holds the relation for them all. */
export function firstConjunct(token: Token): Token {
  while (token.relation === "conj" && token.parent) token = token.parent;
  return token;
}

export const prepositionOf = (token: Token): string | undefined => childOf(token, "case")?.lower;

/** Gives a token another parent, unless that would make a cycle. */
export function reattach(token: Token, parent: Token, relation: string): void {
  for (let above: Token | null = parent; above; above = above.parent) if (above === token) return;
  const siblings = token.parent!.children;
  siblings.splice(siblings.indexOf(token), 1);
  parent.children.push(token);
  parent.children.sort((one, other) => one.index - other.index);
  [token.parent, token.relation] = [parent, relation];
}
