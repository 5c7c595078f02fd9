import { firstConjunct, prepositionOf, type Token } from "../../tuples/tree.js";

/**
 * A name's place in its sentence, without and with the word that governs it: "obl/to" and "obl/to/travel". A name in
 * apposition, a conjunct and a sentence's root have none of their own.
 */
export function contextsOf(head: Token): [general: string, specific: string] | undefined {
  const phrase = firstConjunct(head);
  const { parent, relation } = phrase;
  if (!parent || !/^(nsubj|i?obj|obl|nmod)/.test(relation)) return undefined;
  const preposition = relation === "nmod:poss" ? undefined : (prepositionOf(head) ?? prepositionOf(phrase));
  const general = preposition ? `${relation}/${preposition}` : relation;
  return [general, `${general}/${parent.lemma.toLowerCase()}`];
}
