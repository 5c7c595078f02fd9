import type { Role } from "../../schemas/records.js";
import { describesPerson } from "../lexicon/person-nouns.js";
import { wordSet } from "../lexicon/word-lists.js";
import { isDenied } from "./negation.js";
import { antecedentOf, isPassive, subjectOf } from "./subjects.js";
import { childOf, isNominal, isPlural, isSubject, prepositionOf, type Token } from "./tree.js";

/** Receives one finding: `argument` has `role` towards the lemma `word`, which is written at `evidence`. */
export type RoleSink = (argument: Token, role: Role, word: string, evidence: Token) => void;

/** Adjectives and nouns that take a person as their subject and say nothing about them. */
const emptyDescriptions = wordSet(`able unable about own other same such due likely sure more most many much only one
  first next last very whole certain ex self year sorry right okay ok fine all kind sort lot part way thing person close late
  unknown unbeknownst named called known true half particular rid`);
/** The treebanks call these adverbs as often as particles: "runs away", "turns him in". */
const particles = wordSet("away back up down out off over in on around apart");
/** "Fights like Bo" and "leaves without Bo" do nothing to Bo. */
const bystanding = wordSet("like unlike without except despite than besides because according unbeknownst instead");
const seeming = wordSet("become remain seem appear feel look grow turn get stay prove fall go end");

/** "Ana and Bo" is each of them, and so is "the twins, Ana and Bo". "Ana, not Bo" is Ana. */
function eachOf(argument: Token, visit: (one: Token) => void): void {
  visit(argument);
  for (const child of argument.children) {
    const listed = child.relation === "conj" || (child.relation === "appos" && isPlural(argument));
    if (listed && isNominal(child) && !child.children.some((each) => isClausePart(each) || each.lower === "not"))
      eachOf(child, visit);
  }
}

const isClausePart = (child: Token) => child.relation === "cop" || isSubject(child);

const isParticle = ({ relation, lower, children, index, parent, next }: Token) =>
  relation === "compound:prt" ||
  (relation === "advmod" &&
    particles.has(lower) &&
    index > parent!.index &&
    children.every(({ tag }) => tag !== "ADV" && tag !== "ADP") &&
    next?.next?.lower !== lower);

/** The tokeniser takes "panic-stricken" and "two-time" apart, and the last part alone means something else. */
function withHyphenatedStart(last: Token, word: string): string {
  const hyphen = last.previous;
  const start = hyphen?.text === "-" && hyphen.end === last.start ? hyphen.previous : null;
  return start && start.end === hyphen!.start ? withHyphenatedStart(start, `${start.text}-${word}`) : word;
}

function verbLemma(verb: Token): string {
  const particle = verb.children.find(isParticle);
  return withHyphenatedStart(verb, particle ? `${verb.lemma} ${particle.lower}` : verb.lemma).toLowerCase();
}

/** In "captures and kills Bo", the object of the second verb is also that of the first. */
function sharedObject(verb: Token): Token | undefined {
  const next = childOf(verb, "conj");
  if (next?.index !== verb.index + 2 || next.tag !== "VERB" || intransitive.has(verb.lemma)) return undefined;
  return childOf(next, "obj");
}

const intransitive = wordSet(`go come arrive return leave escape turn stop try appear enter wake awaken run flee agree
  refuse survive recover intervene relent panic smile laugh nod stand sit rise die reappear succeed accept decline`);

/** In "the man she loves", the noun above the clause is the object that the clause lacks. */
function gappedObject(verb: Token): Token | undefined {
  if (verb.relation !== "acl:relcl") return undefined;
  const hasGap = verb.children.every(
    (child) => !/^(obj|xcomp|ccomp)$/.test(child.relation) && !child.fineTag.startsWith("W"),
  );
  const subject = childOf(verb, "nsubj");
  return hasGap && subject && !childOf(subject, "nmod:poss")?.fineTag.startsWith("W") ? verb.parent! : undefined;
}

const isLove = (token: Token) => token.lower === "love" && prepositionOf(token) === "in";

/** "Has to leave" is only a leaving, "falls in love" only a loving, and "I did" and "gets used to" nothing at all. */
function isAuxiliary(verb: Token): boolean {
  if (verb.lemma === "do") return !childOf(verb, "obj");
  if (verb.lemma === "fall") return verb.children.some(isLove);
  if (
    verb.lower === "used" &&
    verb.next?.lower === "to" &&
    /^(am|'m|’m|'re|’re|get|gets|got|getting)$/.test(verb.previous?.lower ?? "")
  )
    return true;
  const takesInfinitive = childOf(verb, "xcomp")?.index === verb.index + 2 && !childOf(verb, "obj");
  return (
    verb.lemma === "be" || (takesInfinitive && /^(have|has|had|having|going|gon|used|got|supposed)$/.test(verb.lower))
  );
}

function verbRoles(verb: Token, sink: RoleSink): void {
  if (isAuxiliary(verb) || isDenied(verb)) return;
  const word = verbLemma(verb);
  const add = (argument: Token | undefined, role: Role) => {
    if (argument) eachOf(antecedentOf(argument), (one) => sink(one, role, word, verb));
  };
  const passive = isPassive(verb);
  add(subjectOf(verb), passive ? "patient" : "agent");
  for (const child of verb.children) {
    const { relation } = child;
    if (relation === "obj" || relation === "iobj") add(child, "patient");
    else if (relation === "obl:agent") add(child, "agent");
    else if (relation === "obl") obliqueRole(verb, child, passive, add, sink);
  }
  if (!passive && !childOf(verb, "obj")) add(sharedObject(verb) ?? gappedObject(verb), "patient");
}

function obliqueRole(
  verb: Token,
  oblique: Token,
  passive: boolean,
  add: (argument: Token, role: Role) => void,
  sink: RoleSink,
): void {
  const preposition = prepositionOf(oblique);
  if (preposition === "as") {
    // "Works as a nurse", "hires her as a nurse".
    const described = childOf(verb, "obj") ?? subjectOf(verb);
    if (described && describesPerson(oblique)) eachOf(described, (one) => describe(one, oblique, sink));
  } else if (preposition && !bystanding.has(preposition))
    add(oblique, passive && preposition === "by" ? "agent" : "patient");
}

/** Plots say "is in love with" and "falls in love with" more often than "loves", and mean the same. */
function inLoveRoles(love: Token, sink: RoleSink): void {
  const predicate = love.relation === "obl" ? love.parent! : love;
  if (isDenied(predicate)) return;
  const lover = subjectOf(predicate);
  const beloved = [...love.children, ...predicate.children].find((child) => prepositionOf(child) === "with");
  if (lover) eachOf(lover, (one) => sink(one, "agent", "love", love));
  if (beloved) eachOf(antecedentOf(beloved), (one) => sink(one, "patient", "love", love));
}

function attribute(target: Token, description: Token, sink: RoleSink): void {
  const { tag, text, lemma, next, end } = description;
  // "Lounge-singer" is one description, which its last part gives.
  if (next?.text === "-" && next.start === end && next.next?.start === next.end) return;
  const word = withHyphenatedStart(
    description,
    tag === "VERB" || /^(best|better|elder|eldest)$/.test(text) ? text : lemma,
  ).toLowerCase();
  if (!emptyDescriptions.has(word)) sink(target, "attribute", word, description);
}

/** The adjectives and common nouns that modify `noun`, as attributes of `target`. */
export function modifierRoles(target: Token, noun: Token, sink: RoleSink): void {
  for (const child of noun.children) {
    if (child.relation === "amod" || child.relation === "compound" || child.relation === "nmod:desc") {
      describeWithConjuncts(target, child, sink);
    }
  }
}

/** "A former drug dealer" gives former, drug and dealer. */
function describe(target: Token, description: Token, sink: RoleSink): void {
  const { tag } = description;
  if (tag !== "ADJ" && tag !== "NOUN" && !(tag === "VERB" && description.relation === "amod")) return;
  attribute(target, description, sink);
  if (tag === "NOUN") modifierRoles(target, description, sink);
}

export function describeWithConjuncts(target: Token, description: Token, sink: RoleSink): void {
  describe(target, description, sink);
  for (const child of description.children) {
    if (child.relation !== "conj" || child.children.some(isClausePart)) continue;
    // In "his wife and Bo's friend", each noun with a determiner of its own is someone else.
    if (!childOf(child, "appos") && !isDenied(child)) describe(target, child, sink);
  }
}

/** Whether an adjective or noun is said of a subject: "is brave", "becomes a spy", "furious, she leaves". */
function isPredicate(token: Token): boolean {
  const { relation, parent } = token;
  // "Ana is the reason" and "as a result" say nothing about her.
  const isOfAKind = childOf(token, "cop") && /^an?$/.test(childOf(token, "det")?.lower ?? "");
  if (token.tag === "NOUN" && !isOfAKind && !describesPerson(token)) return false;
  if (childOf(token, "cop")) return token.tag === "ADJ" || !childOf(token, "case");
  if (relation === "xcomp") return token.tag === "ADJ" || seeming.has(parent!.lemma) || !childOf(token, "case");
  if (token.tag !== "ADJ") return false;
  return relation === "advcl" || relation === "acl" || (relation === "conj" && parent!.tag === "VERB");
}

/** Reports the role of every argument of a sentence's verbs and other predicates. */
export function predicateRoles(tokens: Token[], sink: RoleSink): void {
  for (const token of tokens) {
    const { tag } = token;
    if (isLove(token)) inLoveRoles(token, sink);
    else if (tag === "VERB") {
      if (!/^(amod|case|mark|compound|fixed)$/.test(token.relation)) verbRoles(token, sink);
    } else if ((tag === "ADJ" || tag === "NOUN") && isPredicate(token) && !isDenied(token)) {
      const subject = subjectOf(token);
      if (subject) eachOf(subject, (one) => describeWithConjuncts(one, token, sink));
    }
  }
}
