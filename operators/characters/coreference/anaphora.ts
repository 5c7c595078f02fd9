import type { Passage } from "../../scripts/script.js";
import { childOf, firstConjunct, isPlural, isSubject, type Token } from "../../tuples/tree.js";
import { predicateNoun } from "../mentions/appositions.js";
import type { Conversation } from "./conversation.js";
import { describesPerson, personNouns } from "../../lexicon/person-nouns.js";
import { thingNouns } from "../../lexicon/things.js";
import { gendersClash, wordSet } from "../../lexicon/word-lists.js";
import { isTitle } from "../mentions/name-spans.js";
import { genderEvidence, type Line, type Mention, mentionOf, type Person } from "../mentions/person.js";
import { candidatesFor } from "./pronoun-features.js";
import { caseOf, objectCase, type PronounChooser } from "./pronouns.js";
import { pronounGenders } from "../../lexicon/pronouns.js";
import { marriagesIn, revealedAs } from "./stated-identities.js";
import { type NominalResolver, ownerOf } from "./nominals.js";

const firstPerson = wordSet("i me my myself");
const secondPerson = wordSet("you your yourself thou thee thy thyself");
/** How many of the people last mentioned a pronoun can refer to. */
const memory = 16;
const epithetReach = 3;
/** How sure the tagger must be that a noun outside the lexicon stands for a person. */
const surelyPerson = 0.8;

const mentionAt = (line: Line, head: Token, kind: Mention["kind"], person: Person | null = null): Mention =>
  (line.mentions[head.index] = mentionOf(line, head, kind, person));

/** Whether a noun stands for someone, instead of describing them ("is a doctor") or modifying a noun. */
function refersToPerson(noun: Token): boolean {
  if (noun.tag !== "NOUN" && noun.tag !== "PROPN") return false;
  const isTaggedPerson = noun.person > surelyPerson && noun.fineTag === "NN" && !thingNouns.has(noun.lower);
  if (!isTaggedPerson && !personNouns.has(noun.lower)) return false;
  if (/^(compound|nmod:desc|appos|xcomp|vocative|flat|amod)$/.test(firstConjunct(noun).relation)) return false;
  return !childOf(noun, "cop") && childOf(noun, "case")?.lower !== "as";
}

/** Reads a document in order, and gives each pronoun and each noun for a person its referent. */
export class AnaphoraResolver {
  /** The latest mentioned first. */
  private recent: Person[] = [];
  private passage: Passage | null = null;
  private inQuotation = false;

  constructor(
    private readonly nominals: NominalResolver,
    private readonly conversation: Conversation,
    private readonly choose: PronounChooser,
  ) {}

  resolve(line: Line): void {
    const { passage } = line;
    if (passage.scene !== this.passage?.scene) this.recent = [];
    const speaker = this.conversation.speakerOf(passage);
    const addressee = this.conversation.addresseeOf(line);
    if (speaker && passage !== this.passage) this.noteSpeaker(speaker, line);
    if (passage !== this.passage) [this.passage, this.inQuotation] = [passage, false];
    this.markAppositions(line);
    for (const token of line.tokens) {
      if (token.tag === "PUNCT") this.followQuotation(token, line);
      let mention = line.mentions[token.index];
      if (mention) this.rememberNouns(mention);
      else if (token.tag === "PRON") mention = this.pronoun(line, token, speaker, addressee);
      else if (refersToPerson(token)) mention = this.noun(line, token);
      if (!mention?.person) continue;
      this.noteMention(mention, mention.person);
      const revealed = mention.kind === "name" ? revealedAs(token) : undefined;
      if (revealed) line.mentions[revealed.index]?.person?.turnOutToBe(mention.person);
    }
    for (const [one, other] of marriagesIn(line)) this.nominals.relatives.marry(one, other);
  }

  private followQuotation({ text, index }: Token, { tokens }: Line): void {
    if (text === "“" || text === "”") this.inQuotation = text === "“";
    // A straight mark at the end of a sentence always closes, so that one stray mark does not turn the rest inside out.
    else if (text === '"') this.inQuotation = index === 0 || (index < tokens.length - 1 && !this.inQuotation);
  }

  private noun(line: Line, token: Token): Mention {
    const mention = mentionAt(line, token, "noun");
    mention.person = this.nominals.resolve(mention, () => this.antecedentOfEpithet(mention));
    return mention;
  }

  /** "The girl" and "the old man" point back as a pronoun does, but never at someone in their own sentence. */
  private antecedentOfEpithet(mention: Mention): Person | undefined {
    const { head, line } = mention;
    const gender = personNouns.get(head.lower) ?? null;
    // In a story of named men, a bare "the man" is one without a name.
    const mayBeNamed =
      !/^(man|woman|guy|person|stranger|victim)$/.test(head.lower) || childOf(head, "amod") !== undefined;
    const others = this.recent.filter(
      (person) =>
        (mayBeNamed || !person.isNamed) &&
        !person.identity &&
        !(person.isAdult && /^(boy|girl|child|kid|lad)$/.test(head.lower)) &&
        this.conversation.mayBeThirdPerson(person, line) &&
        !gendersClash(person.textGender, gender) &&
        line.index - person.latest!.line.index <= epithetReach &&
        !line.mentions.some((other) => other?.person === person),
    );
    const candidates = candidatesFor(mention, gender, others).filter(({ person }) => others.includes(person));
    return this.choose(mention, candidates);
  }

  /** In "his wife, Ana", the noun takes the role in the sentence, so it must stand for Ana too. */
  private markAppositions(line: Line): void {
    for (const name of line.mentions.filter((mention) => mention !== undefined)) {
      for (const noun of name.nouns) {
        const isFree = !isPlural(noun) && !line.mentions[noun.index];
        if (isFree && describesPerson(noun)) mentionAt(line, noun, "noun", name.person);
      }
    }
  }

  private rememberNouns(mention: Mention): void {
    const { head, line, person } = mention;
    const noun = mention.kind === "noun" ? head : predicateNoun(head);
    if (noun && personNouns.has(noun.lower)) {
      // In "his wife Ana" the parser may hang the possessive on either word.
      const owner =
        ownerOf(noun, mention) ?? (noun.parent && noun !== head.parent ? ownerOf(noun.parent, mention) : null);
      if (noun === head) this.nominals.identify(mention, owner, person!);
      this.nominals.remember(noun.lower, person!, line.index, owner);
    }
    for (let index = mention.first; index < mention.last && isTitle(line.tokens[index]!); index++) {
      this.nominals.remember(line.tokens[index]!.lower.replace(".", ""), person!, line.index);
    }
  }

  private pronoun(line: Line, token: Token, speaker?: Person, addressee?: Person): Mention | undefined {
    const gender = pronounGenders.get(token.lower);
    if (!gender) {
      const party = firstPerson.has(token.lower) ? speaker : secondPerson.has(token.lower) ? addressee : undefined;
      // The "I" of a letter read aloud is not the reader.
      return party && !this.inQuotation ? mentionAt(line, token, "pronoun", party) : undefined;
    }
    const mention = mentionAt(line, token, "pronoun");
    mention.isQuoted = this.inQuotation;
    // In a direction, "he" is the speaker as a subject or an owner, and anyone else as "him".
    const mayBeSpeaker = line.passage.type === "action" && caseOf(token) !== objectCase;
    const eligible = this.recent.filter((person) => this.conversation.mayBeThirdPerson(person, line));
    const candidates = candidatesFor(mention, gender, eligible).filter(
      ({ person }) => (mayBeSpeaker || person !== speaker) && person !== addressee,
    );
    mention.person = this.choose(mention, candidates) ?? null;
    // When someone known to have that gender was passed over, the choice is too unsure to learn a gender from.
    const hasRival = candidates.some(
      ({ person }) => person !== mention.person && person.textGender === gender && person.latest?.line === line,
    );
    if (!hasRival) mention.person?.suggestGender(gender, genderEvidence.pronoun);
    return mention;
  }

  /** Whoever has just spoken is the likeliest "he" or "she" of the next action line. */
  private noteSpeaker(person: Person, line: Line): void {
    const mention = mentionOf(line, line.tokens[0]!, "name", person);
    person.latest = person.latestAsSubject = person.latestNarrated = mention;
    this.bringForward(person, line);
  }

  private noteMention(mention: Mention, person: Person): void {
    const { head } = mention;
    // A name and the noun beside it are one mention, which stands where the higher of the two does.
    const isSecondPart = head.parent && mention.line.mentions[head.parent.index]?.person === person;
    if (isSecondPart && mention.kind !== "pronoun") return;
    person.mentions++;
    this.conversation.note(mention, person);
    person.latest = mention;
    mention.isQuoted = this.inQuotation;
    if (!mention.isQuoted) person.latestNarrated = mention;
    if (isSubject(firstConjunct(head))) person.latestAsSubject = mention;
    this.bringForward(person, mention.line);
  }

  private bringForward(person: Person, line: Line): void {
    if (this.recent[0] === person) return;
    const isLive = (other: Person) =>
      other.isNamed || (!other.identity && line.index - other.latest!.line.index <= epithetReach * other.mentions);
    this.recent = [person, ...this.recent.filter((other) => other !== person && isLive(other)).slice(0, memory - 1)];
  }
}
