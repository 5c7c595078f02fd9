import { personNouns } from "../lexicon/person-nouns.js";
import { wordSet } from "../lexicon/word-lists.js";
import type { Line, Person } from "../characters/mentions/person.js";
import { fold } from "../characters/names/name.js";
import { isComparison, isDenied } from "../tuples/negation.js";
import { subjectOf } from "../tuples/subjects.js";
import { childOf, isPlural, isSubject, prepositionOf, type Token } from "../tuples/tree.js";
import type { LinkSink } from "./link-sink.js";
import type { Referents } from "./referents.js";
import { isMutual, kindOfNoun } from "./tie-words.js";

const becoming = wordSet("become remain stay");
const supposing = wordSet("if unless whether can may would could might should wish pretend pose");

const joins = (left: Token | null | undefined, hyphen: Token | null | undefined) =>
  hyphen?.text === "-" && left?.end === hyphen.start && hyphen.end === hyphen.next?.start;

/** The singular, with the parts that the tokeniser takes off: "ex-wife", "brother-in-law", "step-father". */
function wholeNoun(noun: Token, tokens: Token[]): string {
  let word = fold(isPlural(noun) ? noun.lemma : noun.text);
  let [first, last] = [noun, noun];
  while (joins(first.previous?.previous, first.previous)) first = first.previous!.previous!;
  while (joins(last, last.next)) last = last.next!.next!;
  if (first !== last) {
    const parts = tokens.slice(first.index, last.index + 1).map((part) => (part === noun ? word : part.lower));
    const whole = [parts.join(""), parts.join("").replaceAll("-", "")].find((each) => kindOfNoun.has(each));
    // The parser may take any part for the head, and only that one has the phrase's other words.
    const isHead = !noun.parent || noun.parent.index < first.index || noun.parent.index > last.index;
    word = isHead ? (whole ?? (last === noun ? word : "")) : "";
  }
  const isFormer = noun.children.some(({ lower }) => lower === "former" || lower === "ex");
  return isFormer && kindOfNoun.has(`ex-${word}`) ? `ex-${word}` : word;
}

/** "His friend and partner" is one man, where "his friend and his partner" are two. */
const sharesPhrase = (noun: Token) =>
  noun.relation === "conj" &&
  noun.parent!.tag === "NOUN" &&
  !noun.children.some(({ relation }) => relation === "det" || relation === "nmod:poss");

/** Reads the ties that one sentence states. */
class TieReader {
  constructor(
    private readonly line: Line,
    private readonly referents: Referents,
  ) {}

  read(noun: Token, word: string, sink: LinkSink): void {
    const named = this.namesBeside(noun);
    const bearers = named.length > 0 ? named.flatMap((name) => this.bearersOfName(name, noun)) : this.equatedWith(noun);
    const owners = this.ownersOf(noun, named[0]);
    if (bearers.length === 0) {
      const meant = this.line.mentions[noun.index]?.person;
      if (meant) sink("reference", [meant], word, owners);
      // "Our mother" and "their son" tie the owners to one another, whoever is meant.
      if (kindOfNoun.has(word)) sink("shared", owners, word, owners);
    } else if (owners.length > 0) {
      sink("tie", bearers, word, owners);
      sink("shared", owners, word, owners);
    } else if (bearers.length > 1 && isMutual(word)) sink("tie", bearers, word, bearers);
    else if (named.length > 0) {
      const isFellow = noun.children.some(({ lower }) => lower === "fellow");
      const isBare = !noun.children.some(({ relation }) => relation === "det" || relation.startsWith("nmod"));
      if (isFellow || (isBare && kindOfNoun.has(word)))
        sink("reference", bearers, isFellow ? "fellow" : word, this.topic(noun));
    }
  }

  private namesBeside(noun: Token): Token[] {
    const names = this.line.mentions.filter((mention) => mention?.nouns.includes(noun)).map((name) => name!.head);
    if (names.length > 0) return names;
    const apposed = noun.children.filter(
      ({ relation, index }) => relation === "appos" && this.line.mentions[index]?.kind === "name",
    );
    if (apposed.length > 0) return apposed;
    const second = noun.children.find(sharesPhrase);
    return second && !/^(parent|child|spouse|sibling)$/.test(kindOfNoun.get(second.lower) ?? "")
      ? this.namesBeside(second)
      : [];
  }

  private bearersOfName(name: Token, noun: Token): Person[] {
    const all = this.referents.of(name);
    return isPlural(noun) || noun.lower === "couple" ? all : all.slice(0, 1);
  }

  /** "Ana is his wife", "his wife is Ana", "they become friends". */
  private equatedWith(noun: Token): Person[] {
    const { parent } = noun;
    if (sharesPhrase(noun) && childOf(parent!, "cop")) return this.equatedWith(parent!);
    if (childOf(noun, "cop")) {
      return prepositionOf(noun) || isComparison(noun) || !this.isAsserted(noun)
        ? []
        : this.referents.of(subjectOf(noun));
    }
    if (!parent || !this.isAsserted(parent)) return [];
    if (isSubject(noun) && childOf(parent, "cop") && !prepositionOf(parent)) {
      return this.line.mentions[parent.index]?.kind === "name" ? this.referents.of(parent) : [];
    }
    return becoming.has(parent.lemma) && !isSubject(noun) && !prepositionOf(noun)
      ? this.referents.of(subjectOf(parent))
      : [];
  }

  private isAsserted(predicate: Token): boolean {
    const isSupposed = [predicate, ...predicate.children].some(({ lemma }) => supposing.has(lemma));
    const isWanted = predicate.relation === "xcomp" && this.line.passage.type === "speech";
    return !isSupposed && !isWanted && !isDenied(predicate) && !this.line.tokens.at(-1)!.text.includes("?");
  }

  private ownersOf(noun: Token, name?: Token): Person[] {
    const ofPhrase = noun.children.find(
      (child) => /^(nmod|obl)$/.test(child.relation) && /^(of|to|with)$/.test(prepositionOf(child) ?? ""),
    );
    const owner =
      childOf(noun, "nmod:poss") ??
      (name && name === noun.parent && name.index > noun.index ? childOf(name, "nmod:poss") : undefined) ??
      (ofPhrase && (prepositionOf(ofPhrase) !== "with" || noun.lower === "friends") ? ofPhrase : undefined);
    if (owner) return this.referents.of(owner);
    if (sharesPhrase(noun)) return this.ownersOf(noun.parent!);
    const verb = noun.parent;
    if (noun.relation === "obj" && verb!.lemma === "have") return this.referents.of(subjectOf(verb!));
    const partner = noun.lower === "friends" && verb?.children.find((child) => prepositionOf(child) === "with");
    return partner ? this.referents.of(partner) : [];
  }

  /** Whose wife, in "Bo lives with wife Ana": most often the subject of the sentence. */
  private topic(noun: Token): Person[] {
    const subject = this.line.tokens.slice(0, noun.index).findLast(isSubject);
    return this.referents.of(subject).slice(0, 1);
  }
}

/** "His wife Ana", "Bo, her boss", "you're my brother", "Ana and Bo are twins", "our mother". */
export function findStatedTies(line: Line, referents: Referents, sink: LinkSink): void {
  const reader = new TieReader(line, referents);
  for (const token of line.tokens) {
    if (token.tag !== "NOUN" && !(token.tag === "PROPN" && kindOfNoun.has(token.lower))) continue;
    const word = wholeNoun(token, line.tokens);
    if (kindOfNoun.has(word) || personNouns.has(word)) reader.read(token, word, sink);
  }
}
