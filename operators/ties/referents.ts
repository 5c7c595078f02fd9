import { isVocative } from "../characters/mentions/vocatives.js";
import { type Gender, gendersClash, wordSet } from "../lexicon/word-lists.js";
import type { Line, Person } from "../characters/mentions/person.js";
import type { Passage } from "../scripts/script.js";
import { antecedentOf } from "../tuples/subjects.js";
import { childOf, isNominal, isPlural, isSubject, type Token } from "../tuples/tree.js";

const you = wordSet("you your thou thee thy");
const we = wordSet("we us our");
const they = wordSet("they them their");
const theTwo = wordSet("two both couple pair duo");

/** Who speaks just before and just after a speech, in its scene. */
interface Neighbours {
  before?: Person;
  after?: Person;
}

/** Whom the words of a sentence stand for, with those that coreference leaves open: "they", "we" and most "you". */
export class Referents {
  private readonly neighbours = new Map<Passage, Neighbours>();
  private readonly calledByName = new Map<Passage, Person>();
  /** The two who last spoke or were narrated in this scene, the latest first. */
  private latest: Person[] = [];
  private line!: Line;

  constructor(
    lines: readonly Line[],
    private readonly speakers: ReadonlyMap<string, Person>,
  ) {
    const speeches = [...new Set(lines.map(({ passage }) => passage))].filter(({ type }) => type === "speech");
    for (const speech of speeches) this.neighbours.set(speech, {});
    this.findNeighbours(speeches, "before");
    this.findNeighbours(speeches.toReversed(), "after");
  }

  /** Call with each line in order, before asking about its words. */
  enter(line: Line): void {
    const previous: Line | undefined = this.line;
    if (previous?.passage.scene !== line.passage.scene) this.latest = [];
    else if (previous.passage.type === "speech") this.bringForward(this.speaker);
    else for (const mention of previous.mentions) this.bringForward(mention?.person);
    this.line = line;
    if (line.passage.type !== "speech") return;
    const called = line.mentions.find((each) => each?.person && each.person !== this.speaker && isVocative(each));
    if (called) this.calledByName.set(line.passage, called.person!);
  }

  get speaker(): Person | undefined {
    return this.speakerOf(this.line.passage);
  }

  /** Whoever the speech has called by name, or else a neighbouring speaker who can be of that gender. */
  addressee(prefers: keyof Neighbours = "before", gender: Gender | null = null): Person | undefined {
    const { passage } = this.line;
    const { before, after } = this.neighbours.get(passage) ?? {};
    const candidates = [this.calledByName.get(passage), ...(prefers === "before" ? [before, after] : [after, before])];
    return candidates.find((person) => person && !gendersClash(person.textGender, gender));
  }

  /** "Ana and Bo" is both of them, and so is "the twins, Ana and Bo". */
  of(word: Token | null | undefined): Person[] {
    const people: Person[] = [];
    if (word) this.collect(antecedentOf(word), people);
    return people;
  }

  private collect(token: Token, people: Person[]): void {
    for (const person of this.ofWord(token)) if (person && !people.includes(person)) people.push(person);
    for (const child of token.children) {
      const isListed = child.relation === "conj" || (child.relation === "appos" && !this.line.mentions[token.index]);
      if (isListed && isNominal(child) && !child.children.some((each) => isSubject(each) || each.relation === "cop"))
        this.collect(antecedentOf(child), people);
    }
  }

  private ofWord(token: Token): Array<Person | undefined> {
    const person = this.line.mentions[token.index]?.person;
    if (person) return [person];
    if (this.line.passage.type === "speech") {
      if (you.has(token.lower)) return [this.addressee()];
      return we.has(token.lower) ? [this.speaker, this.addressee()] : [];
    }
    const isTheTwo = theTwo.has(token.lower) && token.relation !== "nummod" && !childOf(token, "nmod");
    return they.has(token.lower) || (isTheTwo && !isPlural(token)) ? this.twoBefore(token) : [];
  }

  private twoBefore(token: Token): Person[] {
    const inSentence = this.line.mentions.slice(0, token.index).flatMap((mention) => mention?.person ?? []);
    const two = [...new Set([...inSentence.reverse(), ...this.latest])].slice(0, 2);
    return two.length === 2 ? two : [];
  }

  private bringForward(person: Person | null | undefined): void {
    if (person && this.latest[0] !== person) this.latest = [person, ...this.latest.slice(0, 1)];
  }

  private speakerOf({ speaker }: Passage): Person | undefined {
    return speaker === null ? undefined : this.speakers.get(speaker);
  }

  private findNeighbours(speeches: Passage[], side: keyof Neighbours): void {
    speeches.forEach((speech, index) => {
      const other = speeches[index - 1];
      if (other?.scene !== speech.scene) return;
      const isSameSpeaker = this.speakerOf(other) === this.speakerOf(speech);
      this.neighbours.get(speech)![side] = isSameSpeaker ? this.neighbours.get(other)![side] : this.speakerOf(other);
    });
  }
}
