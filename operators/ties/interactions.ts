import type { Line } from "../characters/mentions/person.js";
import { wordSet } from "../lexicon/word-lists.js";
import { isComparison, isDenied } from "../tuples/negation.js";
import { isPassive, subjectOf } from "../tuples/subjects.js";
import { childOf, prepositionOf, type Token } from "../tuples/tree.js";
import type { LinkSink } from "./link-sink.js";
import type { Referents } from "./referents.js";

const argumentRelations = wordSet("obj iobj obl obl:agent nmod");

const phrase = (...words: Array<string | undefined>) => words.filter(Boolean).join(" ").toLowerCase();

const isPredicate = (token: Token) =>
  token.tag === "VERB" || (childOf(token, "cop") !== undefined && !isComparison(token));

function readPredicate(predicate: Token, referents: Referents, sink: LinkSink): void {
  const subjects = referents.of(subjectOf(predicate));
  if (subjects.length === 0) return;
  const verb = phrase(predicate.lemma, childOf(predicate, "compound:prt")?.lower);
  const passive = predicate.tag === "VERB" && isPassive(predicate);
  /** The noun that completes a verb: "have affair", "fall love". */
  let complement: string | undefined;
  for (const argument of predicate.children) {
    if (!argumentRelations.has(argument.relation)) continue;
    const preposition = prepositionOf(argument);
    const others = referents.of(argument);
    if (others.length > 0) {
      if (passive && preposition === "by") sink("action", others, verb, subjects);
      else sink("action", subjects, phrase(verb, preposition && complement, preposition), others);
    } else if (argument.tag === "NOUN") {
      if (argument.relation === "obj" || argument.lower === "love") complement = argument.lemma;
      // "Takes her hand", "has an affair with Bo".
      for (const inner of argument.children) {
        if (!inner.relation.startsWith("nmod")) continue;
        const owners = referents.of(inner);
        if (owners.length > 0) sink("action", subjects, phrase(verb, argument.lemma, prepositionOf(inner)), owners);
      }
    }
  }
  if (subjects.length > 1) sink("joint", subjects, phrase(verb, complement), subjects);
}

/** What one does to another ("Ana kisses Bo", "works for him"), and what two do together ("they kiss"). */
export function findInteractions({ tokens }: Line, referents: Referents, sink: LinkSink): void {
  if (tokens.at(-1)!.text.includes("?")) return;
  for (const token of tokens) if (isPredicate(token) && !isDenied(token)) readPredicate(token, referents, sink);
}
