import { wordSet } from "../lexicon/word-lists.js";
import { childOf, firstConjunct, isNominal, isSubject, prepositionOf, type Token } from "./tree.js";

const relativePronouns = wordSet("who whom that");
/** In "promises Bo to stay" and "leaves Bo to find help", it is not Bo who stays or finds. */
const subjectControl = wordSet("promise vow swear threaten offer");
/** In "sends Bo to find her", it is Bo who finds. */
const delegating = wordSet(`send hire order ask tell pay recruit enlist assign dispatch force convince persuade invite
  urge instruct command beg encourage allow appoint employ bribe blackmail summon train choose challenge get help`);
/** In "accuses Bo of lying", it is Bo who lies. */
const objectMarks = wordSet("of for from into");
/** In "in an attempt to flee", the one who flees is the subject of the clause. */
const intentions = wordSet("attempt effort order plan bid hope intention decision chance opportunity way promise");

const objectOf = (verb: Token) => childOf(verb, "iobj") ?? childOf(verb, "obj");

const isBareRoot = (token: Token) => !token.parent && isNominal(token) && !childOf(token, "cop");

/** What is said of the pilot in "Ana is a pilot who flees" is said of Ana. */
function bearerOf(noun: Token): Token {
  const isPredicate = noun.tag === "NOUN" && childOf(noun, "cop") && !childOf(noun, "case");
  const isDenied = noun.children.some(({ lemma }) => lemma === "not");
  return (isPredicate && !isDenied && childOf(noun, "nsubj")) || noun;
}

/** The noun that "who" or "that" stands for, or else the token itself. */
export function antecedentOf(token: Token): Token {
  if (token.tag !== "PRON" || !relativePronouns.has(token.lower)) return token;
  let clause = token.parent;
  while (clause && /^(conj|xcomp|ccomp)$/.test(clause.relation)) clause = clause.parent;
  return clause?.relation === "acl:relcl" && clause.parent ? bearerOf(clause.parent) : token;
}

function subjectOfAdverbial(clause: Token, main: Token): Token | undefined {
  // In "After Bo dies, Ana leaves" a verb with a tense has a subject of its own, which the parser can take for a time.
  if (clause.fineTag === "VBZ" && clause.index < main.index) {
    return clause.children.find(({ relation, index }) => relation === "obl" && index < clause.index);
  }
  const mark = childOf(clause, "mark")?.lower;
  const object = clause.index > main.index && mark ? objectOf(main) : undefined;
  const controls = mark === "to" ? delegating.has(main.lemma) : objectMarks.has(mark!);
  return object && controls ? object : subjectOf(main);
}

function subjectOfModifier(clause: Token, noun: Token): Token | undefined {
  if (!childOf(clause, "mark")) return bearerOf(noun);
  if (!intentions.has(noun.lemma)) return undefined;
  return childOf(noun, "nmod:poss") ?? (noun.parent && !isSubject(noun) ? subjectOf(noun.parent) : undefined);
}

/** In "arranges for Bo to stay" it is Bo who stays, whichever verb the parser hangs him from. */
function subjectAfterFor(verb: Token): Token | undefined {
  const marker = childOf(verb, "mark");
  let before = marker?.lower === "to" ? marker.previous : null;
  if (before?.relation === "flat") before = before.parent;
  const phrase = before && firstConjunct(before);
  return phrase && prepositionOf(phrase) === "for" && phrase.person > 0.5 ? phrase : undefined;
}

/** The subject of a predicate: its own, or the one that it shares with a conjunct or takes from the word above it. */
export function subjectOf(predicate: Token): Token | undefined {
  for (const child of predicate.children) {
    if (isSubject(child)) return antecedentOf(child);
    if (child.relation === "csubj" || child.relation === "expl") return undefined;
  }
  const { parent } = predicate;
  if (!parent) return undefined;
  const stated = predicate.fineTag === "VB" ? subjectAfterFor(predicate) : undefined;
  if (stated) return stated;
  switch (predicate.relation) {
    case "conj":
    case "parataxis":
      // The parser can take the subject of "Ana, a pilot, leaves" for the root.
      if (predicate.fineTag === "VBZ" && isBareRoot(parent)) return parent;
      return predicate.relation === "conj" || predicate.fineTag === "VBZ" ? subjectOf(parent) : undefined;
    case "xcomp":
      return (subjectControl.has(parent.lemma) ? undefined : objectOf(parent)) ?? subjectOf(parent);
    case "advcl":
      return subjectOfAdverbial(predicate, parent);
    case "acl":
      return subjectOfModifier(predicate, parent);
    case "amod":
      return isNominal(parent) ? parent : undefined;
    default:
      return undefined;
  }
}

/** Whether a verb's subject undergoes it: "is robbed", "is seized and robbed", "robbed by bandits, she…". */
export function isPassive(verb: Token): boolean {
  let hasAuxiliary = false;
  for (const { relation } of verb.children) {
    if (relation === "aux:pass" || relation === "nsubj:pass" || relation === "obl:agent") return true;
    hasAuxiliary ||= relation === "aux" || relation === "nsubj";
  }
  if (verb.fineTag !== "VBN" || hasAuxiliary || childOf(verb, "obj")) return false;
  const { parent } = verb;
  return verb.relation !== "conj" || parent!.tag !== "VERB" || !childOf(parent!, "aux") || isPassive(parent!);
}
