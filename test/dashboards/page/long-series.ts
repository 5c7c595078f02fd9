import { INVERSE_KIND, type KindName } from "../../../schemas/kinds.js";
import { type Message, topics } from "../../../schemas/topics.js";
import { TRAITS } from "../../../schemas/traits.js";
import { assignment, message, work } from "../../support/archive.js";

export const SERIES = "The Long Ferry";
const EPISODES = 170;
const SEASON_LENGTH = 25;
/** The first episode of the fourth season. The first mate's persona shifts, and he and the captain fall out. */
const TURN = 75;

/** Every id but the last ends alike, so that they would all get one colour. */
const PERSONAS: Record<number, string> = {
  10: "Commander",
  20: "Loyal Second",
  30: "Schemer",
  40: "Joker",
  50: "Caregiver",
  61: "Dreamer",
};

const CAST: Array<[name: string, persona: number | null, gender: string]> = [
  ["Odile Marchetti", 10, "F"],
  ["Bram Okafor", 30, "M"],
  ["Wren Marchetti", 61, "F"],
  ["Tobias Featherstonehaugh", 40, "M"],
  ["Sunniva Holt", 50, "F"],
  ["Cormac", null, "M"],
  ["Ilse Vandermeer", 30, "F"],
  ["Pascal Okafor", 40, "M"],
  ["Nuala", 50, "F"],
  ["Dr. Ferreira", 20, "M"],
  ["Yusra Amin", 61, "F"],
  ["Harbourmaster Quill", 10, "M"],
];

const TIES: Record<string, KindName> = {
  "0 2": "parent",
  "0 3": "superior",
  "1 7": "sibling",
  "2 7": "lover",
  "3 4": "spouse",
  "0 6": "enemy",
  "2 9": "student",
};

/** Keys differ from names, as a speaker's label does, so that a key on the screen can be noticed. */
export const keyOf = (name: string) => `KEY-${name.split(" ")[0]!.toUpperCase()}`;

const wave = (seed: number) => Math.sin(seed * 12.9898);
const cited = (place: number) => ({ document: `ferry-${place}`, kind: "script" as const });
const isPresent = (part: number, place: number) =>
  part < 3 ||
  (wave(part + 7 * place) > part / 12 - 1 && (part !== 6 || place >= 50) && (part !== 4 || place < 100 || place > 140));
const placesOf = (...parts: number[]) =>
  [...Array(EPISODES).keys()].filter((place) => parts.every((part) => isPresent(part, place)));

const traitsOf = (part: number, place: number) =>
  Object.fromEntries(
    TRAITS.map((trait, index) => [
      trait,
      part === 1 && index === 0
        ? place < TURN
          ? -0.5
          : 0.6
        : 0.6 * wave(part * 6 + index + 1) + 0.2 * Math.sin(place / 14 + index),
    ]),
  );

function episode(place: number): Message[] {
  const where = {
    series: SERIES,
    season: 1 + Math.floor(place / SEASON_LENGTH),
    episode: 1 + (place % SEASON_LENGTH),
    title: `Crossing ${place + 1}`,
  };
  const parts = [...CAST.keys()].filter((part) => isPresent(part, place));
  const sentences = parts.map((part) => `Waits: ${CAST[part]![0]}, on crossing ${place + 1}.`);
  const characters = parts.map((part, sentence) => ({
    name: keyOf(CAST[part]![0]),
    tuples: [{ role: "agent", word: "wait", sentence, start: 0, end: 5 }],
  }));
  const appearances = parts.map((part) => {
    const [name, persona] = CAST[part]!;
    return assignment(cited(place).document, keyOf(name), {
      ...where,
      displayName: name,
      persona: part === 1 && place < TURN ? 20 : persona,
      probability: place === 99 ? 0.95 : place === EPISODES - 1 ? 0.04 : 0.5,
      traits: traitsOf(part, place),
    });
  });
  return [work(cited(place).document, { ...where, sentences, characters }), ...appearances];
}

function character([name, persona, gender]: (typeof CAST)[number], part: number): Message {
  return message(topics.characters, {
    scope: SERIES,
    series: SERIES,
    character: keyOf(name),
    displayName: name,
    gender,
    persona,
    personaName: PERSONAS[persona!] ?? null,
    probability: persona === null ? 0 : 0.72,
    mixture: [
      { persona: persona ?? 40, probability: persona === null ? 0.2 : 0.72 },
      { persona: 20, probability: 0.15 },
    ],
    appearances: placesOf(part).length,
    tuples: 2000 - 100 * part,
    shifts: part === 1 ? [{ ...cited(TURN), from: 20, to: persona }] : [],
    vector: Object.values(traitsOf(part, EPISODES)).map((value) => value + 0.5),
    traits: traitsOf(part, EPISODES),
    traitEvidence: TRAITS.map((trait, index) => ({
      trait,
      text: `Nobody sails until I say so, not on tide ${index + 1}.`,
      ...cited(100 + index),
    })),
    modelVersion: 1,
  });
}

function pair(first: number, second: number): Message[] {
  const fallsOut = first === 0 && second === 1;
  const kindAt = (place: number): KindName =>
    fallsOut
      ? place < TURN
        ? "friend"
        : "enemy"
      : (TIES[`${first} ${second}`] ?? (second % 2 ? "friend" : "colleague"));
  const warmthAt = (place: number) => (kindAt(place) === "enemy" ? -0.5 : 0.45) + 0.25 * wave(place + second);
  const bigrams = Math.ceil(40 / (1 + first + second));
  const bothWays = (place: number, fields: object) =>
    [
      [first, second],
      [second, first],
    ].map(([subject, object]) => {
      const [subjectName, objectName] = [CAST[subject!]![0], CAST[object!]![0]];
      const kind = subject === first ? kindAt(place) : INVERSE_KIND[kindAt(place)];
      const evidence = {
        text: `Everyone aboard knows what ${subjectName} is to ${objectName}.`,
        ...cited(80),
        stated: true,
      };
      // Nothing is ever sure of Cormac, and no one episode shows what Tobias is to anyone.
      const isUnsure = second === 5 || (second === 3 && "document" in fields);
      return message(topics.relationEmbeddings, {
        series: SERIES,
        subject: keyOf(subjectName),
        object: keyOf(objectName),
        subjectName,
        objectName,
        kinds: [{ kind, probability: isUnsure ? 0.3 : 0.85, evidence }],
        warmth: warmthAt(place),
        vector: [warmthAt(place), kind.length / 9, wave(first)],
        bigrams,
        modelVersion: 1,
        ...fields,
      });
    });
  const places = placesOf(first, second).filter((place) => fallsOut || place % 10 === 0);
  const turningPoints = fallsOut
    ? [{ ...cited(TURN), from: "friend", to: "enemy", warmthBefore: 0.45, warmthAfter: -0.5 }]
    : [];
  return [
    ...bothWays(EPISODES, { bigrams: bigrams * places.length, turningPoints, drift: fallsOut ? 0.8 : 0 }),
    ...places.flatMap((place) => bothWays(place, { document: cited(place).document, documentKind: "script" })),
  ];
}

const words = (name: string) => ({ words: [{ name, weight: 1 }] });

/** Seven seasons and twelve regulars, as the models would publish them. */
export const longSeries = (): Message[] => [
  ...[...Array(EPISODES).keys()].flatMap(episode),
  ...CAST.map(character),
  ...[...CAST.keys()].flatMap((second) =>
    [...Array(Math.min(second, 4)).keys()].flatMap((first) => pair(first, second)),
  ),
  ...Object.entries(PERSONAS).map(([persona, name]) =>
    message(topics.profiles, {
      persona: Number(persona),
      name,
      label: "wait",
      description: `What every ${name.toLowerCase()} is like, in a line.`,
      size: 1,
      modelVersion: 1,
      agent: words("wait"),
      patient: words("hail"),
      attribute: words("sailor"),
    }),
  ),
];
