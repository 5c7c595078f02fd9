import type { Extraction } from "../../../schemas/records.js";
import { isDescription } from "../../characters/names/labels.js";
import { parseName } from "../../characters/names/name.js";
import type { SeriesCharacter } from "../../characters/series/resolve-characters.js";
import { genderOf } from "../../lexicon/word-lists.js";
import { best, groupBy, total } from "../../lists.js";
import { kindOfNoun } from "../../ties/tie-words.js";
import type { CoupleTallies, CoupleTally } from "./couple-tally.js";
import { settingOf } from "./cue-phrases.js";
import { WEIGHT } from "./features.js";
import { rolesOf } from "./roles.js";

const MAX_ATTRIBUTES = 40;
/** In a script, later descriptions are mostly moods and insults. */
const ATTRIBUTES_READ_FOR_ROLES = 6;
/** Signs of romance in one document, and their share of all that it has of the couple. */
const PLAIN_ROMANCE = { least: 2, share: 0.2 };
const GENRES = {
  romance: /roman/i,
  comedy: /comedy|sitcom/i,
  family: /family|child|teen/i,
  action: /action|thriller|crime|war|spy/i,
};

/** The number of the edges that a value has reached. */
const band = (value: number, edges: readonly number[]) => edges.filter((edge) => value >= edge).length;

/** How much of a document is about a couple. */
export const weightOf = ({ bigrams, interactions, hearsay }: CoupleTally): number =>
  bigrams[0] + bigrams[1] + interactions.size + hearsay;

/** One character as one document shows them. */
interface Profile {
  gender: string;
  age: number | null;
  surnames: Set<string>;
  roles: Set<string>;
  /** Features that do not depend on the other of the couple. */
  features: string[];
  /** The weightiest first. */
  couples: CoupleTally[];
  weight: number;
  romance: number;
  mostRomance: number;
  /** Among the document's characters, by weight. */
  rank: number;
}

function profileOf(character: SeriesCharacter, numbers: number[], couples: CoupleTally[], source: Extraction): Profile {
  const appearances = numbers.map((number) => source.characters[number]!);
  const names = appearances.flatMap(({ name, aliases }) => [name, ...aliases]).map(parseName);
  const attributes = appearances.flatMap(({ tuples }) => tuples.filter(({ role }) => role === "attribute"));
  const age = source.ages.find((stated) => numbers.includes(stated.character))?.years ?? character.age;
  const labelKind = kindOfNoun.get(names[0]!.words.at(-1)!);
  const called = (word: string) => (kindOfNoun.has(word) ? `tie:called ${kindOfNoun.get(word)}` : `is:${word}`);
  return {
    gender: genderOf(character.gender) ?? appearances[0]!.textGender ?? "?",
    age,
    surnames: new Set(names.flatMap(({ titles, words }) => (words.length + titles.length > 1 ? [words.at(-1)!] : []))),
    roles: rolesOf([
      ...attributes.slice(0, ATTRIBUTES_READ_FOR_ROLES).map(({ word }) => word),
      ...names.flatMap(({ titles }) => titles),
      names[0]!.words.at(-1)!,
    ]),
    features: [
      ...attributes.slice(0, MAX_ATTRIBUTES).map(({ word }) => called(word)),
      ...names.flatMap(({ titles }) => titles.map((title) => `is:${title}`)),
      ...(names[0]!.titles.length > 0 ? [`fact:goes by ${names[0]!.titles[0]}`] : []),
      ...(labelKind ? [`fact:labelled ${labelKind}`] : isDescription(names[0]!) ? ["fact:nameless"] : []),
      ...(age === null ? [] : [`fact:age ${band(age, [13, 20, 30, 42, 58])}`]),
    ],
    couples: couples.toSorted((one, other) => weightOf(other) - weightOf(one)),
    weight: total(couples, weightOf),
    romance: total(couples, ({ romance }) => romance),
    mostRomance: couples.reduce((most, { romance }) => Math.max(most, romance), 0),
    rank: 0,
  };
}

/**
 * The model was taught on few couples of one gender, and holds it against a romance more than any kiss can outweigh.
 * So where a document is plainly about their romance, the two are read as the couples that it knows.
 */
function gendersOf(couple: CoupleTally, side: number, own: Profile, other: Profile): string {
  const isPlain = couple.romance >= Math.max(PLAIN_ROMANCE.least, PLAIN_ROMANCE.share * weightOf(couple));
  if (!isPlain || own.gender !== other.gender || own.gender === "?") return own.gender + other.gender;
  return side === 0 ? "FM" : "MF";
}

function factsOf(couple: CoupleTally, side: number, own: Profile, other: Profile): string[] {
  const genders = gendersOf(couple, side, own, other);
  const mix = genders === "MF" || genders === "FM" ? "mixed" : genders.includes("?") ? "unknown" : "same";
  const place = [0, 1, 2].find((rank) => own.couples[rank] === couple) ?? 3;
  const facts = [
    ...Array.from(own.roles, (role) => `${role} ${other.roles.has(role) ? "both" : "alone"}`),
    `genders ${genders}`,
    `rank ${band(own.rank, [1, 2, 4, 8])}`,
    `place ${place} ${mix}`,
    `ranks ${band(own.rank, [1, 2, 4])} ${band(other.rank, [1, 2, 4])} ${mix}`,
    `share ${band(weightOf(couple) / own.weight, [0.08, 0.2, 0.4, 0.7])} ${mix}`,
  ];
  if ([...own.surnames].some((surname) => other.surnames.has(surname)))
    facts.push("one surname", `one surname ${genders}`);
  else if (own.surnames.size > 0 && other.surnames.size > 0) facts.push("two surnames");
  if (own.age !== null && other.age !== null)
    facts.push(`older by ${band(own.age - other.age, [-17, -8, 9, 18])} ${mix}`);
  if (own.mostRomance >= 1) {
    const standing = couple.romance === own.mostRomance ? "here" : couple.romance >= 1 ? "also here" : "elsewhere";
    facts.push(`romance ${standing} ${mix}`);
  }
  if (couple.scenes.size > 0) {
    const words = (couple.words[side]! + 20) / (couple.words[1 - side]! + 20);
    facts.push(`talks ${band(words, [0.5, 0.8, 1.25, 2])}`);
    if (couple.scenes.size > 1)
      facts.push(`alone ${band(couple.scenesAlone / couple.scenes.size, [0.1, 0.35, 0.65])} ${mix}`);
  }
  return facts.map((fact) => `fact:${fact}`);
}

/** What holds of every couple of a document. In a series set at work, even chatter is between colleagues. */
function factsOfDocument({ kind, series, genres }: Extraction, { cues }: CoupleTallies): string[] {
  const form = kind === "script" && series !== null ? "episode" : kind;
  const setting = settingOf(cues.get("work") ?? 0, cues.get("leisure") ?? 0);
  // Each step has all the lower steps' features too, so that neighbouring steps learn from one another.
  const steps = kind === "script" ? Array.from({ length: setting }, (_, step) => `${form} at work ${step}`) : [];
  const ofGenres = Object.entries(GENRES).filter(([, pattern]) => genres.some((genre) => pattern.test(genre)));
  return [form, ...steps, ...ofGenres.map(([genre]) => `genre ${genre}`)].map((fact) => `fact:${fact}`);
}

/** Counts who the two of each couple are and how they stand in this document's cast. Call it after the other counts. */
export function countFacts(
  source: Extraction,
  characters: ReadonlyMap<string, SeriesCharacter>,
  tallies: CoupleTallies,
): void {
  const couples = tallies.all.filter((couple) => weightOf(couple) > 0);
  const numbers = groupBy(source.characters.keys(), (number) => characters.get(source.characters[number]!.name)?.name);
  const members = couples.flatMap((couple) =>
    [couple.first, couple.second].map((character) => ({ character, couple })),
  );
  const profiles = new Map<string, Profile>();
  for (const [name, own] of groupBy(members, ({ character }) => character.name)) {
    const ownCouples = own.map(({ couple }) => couple);
    profiles.set(name, profileOf(own[0]!.character, numbers.get(name)!, ownCouples, source));
  }
  best(profiles.values(), Infinity, ({ weight }) => weight).forEach((profile, rank) => (profile.rank = rank));

  const ofDocument = factsOfDocument(source, tallies);
  for (const couple of couples) {
    const both = [couple.first, couple.second].map(({ name }) => profiles.get(name)!);
    both.forEach((own, side) => {
      const features = [WEIGHT, ...own.features, ...ofDocument, ...factsOf(couple, side, own, both[1 - side]!)];
      const [ties, shares] = [true, false].map((isTie) => features.filter((each) => each.startsWith("tie:") === isTie));
      couple.count(tallies.passage(shares!), side, weightOf(couple));
      couple.count(tallies.passage(ties!), side, 1);
    });
  }
}
