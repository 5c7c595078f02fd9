import { type Message, topics } from "../../../schemas/topics.js";
import { assignment, message, work } from "../../support/archive.js";
import { servedArchive } from "../../support/serving.js";

/** It would break out of a SQL string, if it could. */
export const HARBOUR = `Harbour's "Edge" \\`;

/** Each name's tuples, as "role word: sentence". */
type Parts = Record<string, string[]>;

function story(document: string, fields: any, parts: Parts, keys: Record<string, string> = {}): Message[] {
  const sentences = Object.values(parts).flatMap((tuples) => tuples.map((tuple) => tuple.split(": ")[1]));
  const characters = Object.entries(parts).map(([name, tuples]) => ({
    name,
    tuples: tuples.map((tuple) => {
      const [, role, word, text] = /^(\w+) (\w+): (.*)$/.exec(tuple)!;
      return { role, word, sentence: sentences.indexOf(text), start: 0, end: 1 };
    }),
  }));
  const { genres: _genres, ...place } = fields;
  const assignments = Object.keys(parts).map((name) =>
    assignment(document, name, { ...place, seriesCharacter: keys[name] ?? name, personaName: "Commander" }),
  );
  const stored = message(topics[fields.kind === "summary" ? "summaries" : "scripts"], { id: document, text: "…" });
  return [stored, work(document, { ...fields, sentences, characters }), ...assignments];
}

const episode = (number: number, parts: Parts) =>
  story(`e${number}`, { series: HARBOUR, season: 1, episode: number }, parts, { Skipper: "MARA" });

const film = (id: string, title: string, released: string, genres: string[], parts: Parts) =>
  story(id, { kind: "summary", title, released, genres }, parts);

export const character = (scope: string, key: string, fields: object = {}) =>
  message(topics.characters, {
    scope,
    series: scope.startsWith("summary:") ? null : scope,
    character: key,
    displayName: key,
    persona: 0,
    personaName: "Commander",
    probability: 0.6,
    gender: "M",
    appearances: 1,
    tuples: 10,
    modelVersion: 1,
    ...fields,
  });

const NAMES: Record<string, string> = { MARA: "Mara Voss", IVO: "Ivo Brandt", PIP: "William Voss" };

export function pair(
  series: string,
  subject: string,
  object: string,
  kinds: Record<string, number>,
  fields: object = {},
) {
  const document =
    series === HARBOUR ? { document: "e1", kind: "script" } : { document: series.slice(8), kind: "summary" };
  return message(topics.relationEmbeddings, {
    series,
    subject,
    object,
    subjectName: NAMES[subject] ?? subject,
    objectName: NAMES[object] ?? object,
    kinds: Object.entries(kinds).map(([kind, probability]) => ({
      kind,
      probability,
      evidence: { ...document, text: `So they are: ${kind}.`, stated: true },
    })),
    bigrams: 10,
    modelVersion: 1,
    ...fields,
  });
}

const profile = (persona: number, name: string, verb: string) =>
  message(topics.profiles, {
    persona,
    name,
    label: verb,
    size: 3,
    modelVersion: 1,
    agent: { words: [{ name: verb, weight: 1 }] },
    patient: {},
    attribute: {},
  });

const schemer = { persona: 1, personaName: "Schemer" };
const fallingOut = {
  document: "e3",
  kind: "script",
  from: "friend",
  to: "enemy",
  warmthBefore: 0.5,
  warmthAfter: -0.5,
};

/** Three episodes and four films, with the answers that models might give. */
export const fixture = (): Message[] => [
  profile(0, "Commander", "order"),
  profile(1, "Schemer", "lie"),
  ...episode(1, { MARA: ["attribute mentor: Mara is Pip's mentor.", "agent order: Mara orders him in."], IVO: [] }),
  ...episode(2, { MARA: [], IVO: [], PIP: [], "Harbour Street": [], "Ivo Brant": [] }),
  ...episode(3, { Skipper: ["agent die: The skipper dies."], IVO: ["agent lie: Ivo lies."], Tam: [], "a cook": [] }),
  character(HARBOUR, "MARA", {
    displayName: "Mara Voss",
    aliases: ["Captain Voss", "Skipper"],
    gender: "F",
    appearances: 3,
    tuples: 300,
    traits: { dominant: 0.8, villainous: -0.4, playful: 0.05 },
  }),
  character(HARBOUR, "IVO", {
    ...schemer,
    displayName: "Ivo Brandt",
    appearances: 3,
    tuples: 200,
    traits: { playful: 0.6, villainous: 0.5 },
    traitEvidence: [{ trait: "playful", text: "Catch me!", document: "e2", kind: "script" }],
    shifts: [{ document: "e3", kind: "script", from: 0, to: 1 }],
  }),
  character(HARBOUR, "PIP", {
    displayName: "William Voss",
    persona: null,
    personaName: null,
    tuples: 80,
    mixture: [{ persona: 1, probability: 0.25 }],
  }),
  character(HARBOUR, "Harbour Street", { gender: null, tuples: 30 }),
  character(HARBOUR, "Ivo Brant", { tuples: 8 }),
  character(HARBOUR, "Tam", { tuples: 6 }),
  character(HARBOUR, "a cook", { walkOn: true, tuples: 1 }),
  character(HARBOUR, "Old Voss", { appearances: 0, mentions: 2, tuples: 2 }),
  pair(HARBOUR, "MARA", "PIP", { parent: 0.9, superior: 0.6, friend: 0.1 }),
  pair(HARBOUR, "PIP", "MARA", { child: 0.9, subordinate: 0.6, friend: 0.1 }),
  pair(HARBOUR, "MARA", "IVO", { enemy: 0.7 }, { turningPoints: [fallingOut], vector: [1, 0] }),
  pair(HARBOUR, "IVO", "MARA", { enemy: 0.7 }, { turningPoints: [fallingOut], vector: [1, 0.1] }),
  pair(HARBOUR, "MARA", "IVO", { friend: 0.8 }, { document: "e1", documentKind: "script" }),
  pair(HARBOUR, "IVO", "PIP", { teacher: 0.4 }, { vector: [1, 0.01] }),
  ...film("1", "The Pearl Trap", "1946-05-01", ["Film noir", "Crime"], {
    Vera: ["agent seduce: Vera seduces Sam.", "agent betray: Vera betrays him."],
    Sam: ["patient seduce: Vera seduces Sam.", "agent betray: Sam betrays the gang."],
  }),
  character("summary:1", "Vera", { ...schemer, gender: "F", traits: { villainous: 0.7, playful: -0.3 } }),
  character("summary:1", "Sam"),
  ...film("2", "The Pearl Trap", "1988", ["Neo-noir"], {
    Vera: ["agent seduce: She seduces and betrays.", "agent betray: She seduces and betrays."],
  }),
  character("summary:2", "Vera", { gender: "female" }),
  ...film("3", "Les Égarés", "1947", ["Drama"], {
    Søren: ["attribute mentor: His mentor is Søren.", "patient kill: Anna kills Søren."],
    Anna: ["agent kill: Anna kills Søren."],
    Dementor: [],
    "Mara Jade": ["attribute mentor: Mara is a mentor too."],
  }),
  ...["Søren", "Anna", "Dementor", "Mara Jade"].map((name) => character("summary:3", name)),
  pair("summary:3", "Anna", "Søren", { sibling: 0.9, enemy: 0.6 }, { vector: [1, 0.2] }),
  pair("summary:3", "Dementor", "Anna", { sibling: 0.9 }, { vector: [0.1, 1] }),
  pair("summary:3", "Dementor", "Søren", { enemy: 0.9 }),
  ...film("4", "Pearl Trap II", "1950", ["Comedy"], { Vera: [] }),
  character("summary:4", "Vera", { gender: "F" }),
];

/** The fixture behind the HTTP API. */
export async function servedFixture() {
  const archive = await servedArchive(fixture());
  const url = await archive.serve();
  const request = (path: string, values: object | string[][] = {}) =>
    fetch(`${url}/api/${path}?${new URLSearchParams(values as Record<string, string>)}`);
  const answer = async (response: Response) => ({ status: response.status, ...(await response.json()) });
  return {
    ...archive,
    request,
    get: async (path: string, values?: object) => answer(await request(path, values)),
    post: async (path: string, body: unknown) =>
      answer(
        await fetch(`${url}/api/${path}`, {
          method: "POST",
          headers: { "content-type": "application/json" },
          body: JSON.stringify(body),
        }),
      ),
  };
}
