import type { Extraction, Link, LinkType } from "../../schemas/records.js";
import type { Coreference } from "../characters/coreference/coreference.js";
import { type Line, nameOf, type Person } from "../characters/mentions/person.js";
import { sentenceLocator } from "../characters/sentence-starts.js";
import { ageAt } from "./ages.js";
import { findFormsOfAddress } from "./forms-of-address.js";
import { findInteractions } from "./interactions.js";
import type { LinkSink } from "./link-sink.js";
import { Referents } from "./referents.js";
import { findStatedTies } from "./stated-ties.js";

/** A longer list of people says little about any two of them, and its pairs would outgrow the text. */
const MAX_PEOPLE = 5;
/** A script gives someone's age when it introduces them. */
const MENTIONS_READ_FOR_AN_AGE = 4;
const MAX_SENTENCES_OF_AN_ADDRESS = 2;
const symmetric: ReadonlySet<LinkType> = new Set(["shared", "joint", "together"]);

type Found = Pick<Extraction, "characters" | "sentences" | "sentenceStarts">;
type Linked = Pick<Extraction, "links" | "ages" | "sentences" | "sentenceStarts">;

/** The number of each person's appearance. Of two people with one name, it is the more mentioned who appears. */
function appearanceNumbers(people: Person[], { characters }: Found): Map<Person, number> {
  const unclaimed = new Map(characters.map(({ name }, index) => [name, index]));
  const numbers = new Map<Person, number>();
  const likeliest = people.toSorted((one, other) => +!one.label - +!other.label || other.mentions - one.mentions);
  for (const person of likeliest.filter(({ identity }) => !identity)) {
    const name = nameOf(person);
    if (unclaimed.has(name)) numbers.set(person, unclaimed.get(name)!);
    unclaimed.delete(name);
  }
  return numbers;
}

function agesIn(lines: Line[], numbers: Map<Person, number>): Extraction["ages"] {
  const ages = new Map<number, number>();
  const read = new Map<number, number>();
  for (const { passage, mentions } of lines) {
    if (passage.type === "speech") continue;
    for (const mention of mentions) {
      const character = mention?.kind === "name" ? numbers.get(mention.person!) : undefined;
      if (character === undefined || ages.has(character) || read.get(character) === MENTIONS_READ_FOR_AN_AGE) continue;
      read.set(character, (read.get(character) ?? 0) + 1);
      const years = ageAt(mention!);
      if (years) ages.set(character, years);
    }
  }
  return Array.from(ages, ([character, years]) => ({ character, years }));
}

function peopleIn({ mentions }: Line): Person[] {
  const people: Person[] = [];
  for (const mention of mentions) if (mention?.person && !people.includes(mention.person)) people.push(mention.person);
  return people;
}

function readLine(line: Line, referents: Referents, sink: LinkSink): void {
  findStatedTies(line, referents, sink);
  findFormsOfAddress(line, referents, sink);
  if (line.passage.type !== "speech") {
    findInteractions(line, referents, sink);
    const mentioned = peopleIn(line);
    sink("together", mentioned, "", mentioned);
  } else if (line.mentions.some((mention) => mention && !/^(i|me|my|you|your)$/.test(mention.head.lower))) {
    // What "I" and "you" do to each other is in the turns already.
    findInteractions(line, referents, sink);
  }
}

/** What a document says between its characters. It adds the sentences that `found` does not hold yet. */
export function gatherLinks({ lines, people, speakers }: Coreference, found: Found, source: string | null): Linked {
  const numbers = appearanceNumbers(people, found);
  const numbersOf = (some: readonly Person[]) =>
    some.length > MAX_PEOPLE ? [] : some.map((person) => numbers.get(person)).filter((number) => number !== undefined);
  const [sentences, sentenceStarts] = [[...found.sentences], [...found.sentenceStarts]];
  const sentenceNumbers = new Map(sentences.map((text, index) => [text, index]));
  const locate = sentenceLocator(source);
  const referents = new Referents(lines, speakers);
  const links = new Map<string, Link & { latest?: Line }>();

  function sentenceOf({ passage, tokens }: Line): number {
    const text = passage.text.slice(tokens[0]!.start, tokens.at(-1)!.end);
    if (!sentenceNumbers.has(text)) {
      sentenceNumbers.set(text, sentences.push(text) - 1);
      sentenceStarts.push(locate(text, passage, tokens[0]!.start));
    }
    return sentenceNumbers.get(text)!;
  }

  function add(line: Line, type: LinkType, subject: number, word: string, object: number): void {
    const spoken = line.passage.type === "speech";
    const key = `${type} ${subject} ${object} ${spoken} ${word}`;
    const link = links.get(key) ?? { type, subject, object, word, spoken, count: 0, sentences: [] };
    if (link.latest === line) return;
    links.set(key, link);
    link.latest = line;
    link.count++;
    if (type !== "address" || link.count <= MAX_SENTENCES_OF_AN_ADDRESS) link.sentences.push(sentenceOf(line));
  }

  for (const line of lines) {
    referents.enter(line);
    readLine(line, referents, (type, subjects, word, objects) => {
      if (subjects.length === 0 || objects.length === 0) return;
      const objectNumbers = numbersOf(objects);
      for (const subject of numbersOf(subjects)) {
        for (const object of objectNumbers) {
          if (symmetric.has(type) ? subject < object : subject !== object) add(line, type, subject, word, object);
        }
      }
    });
  }
  const kept = Array.from(links.values(), ({ type, subject, object, word, spoken, count, sentences: where }) => ({
    type,
    subject,
    object,
    word,
    spoken,
    count,
    sentences: where,
  }));
  return { links: kept, ages: agesIn(lines, numbers), sentences, sentenceStarts };
}
