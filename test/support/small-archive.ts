import { type Message, topics } from "../../schemas/topics.js";
import { assignment, message, work } from "./archive.js";

/** It would break out of a SQL string, a Grafana variable or an HTML attribute, if it could. */
export const SERIES = `Harbour's "Edge" \\ <b>`;

const now = Date.now();
const words = (...names: string[]) => ({ words: names.map((name, index) => ({ name, weight: 3 - index })) });
const certain = (persona: number) => [{ persona, probability: 1 }];
const tuple = (word: string, sentence: number, start: number) => ({
  role: "agent",
  word,
  sentence,
  start,
  end: start + word.length,
});
const typical = {
  series: SERIES,
  document: "e2",
  subject: "Mara",
  object: "Ivo",
  line: "Row.",
  reply: "I <b>am</b> rowing.",
};

const episode = (number: number, mara: number): Message[] => {
  const place = { series: SERIES, season: 1, episode: number, title: `Episode ${number}` };
  const atOdds = [{ role: "agent" as const, word: "lie", sentence: 1, surprise: 2 }];
  return [
    work(`e${number}`, {
      ...place,
      sentences: ["🎭 Mara rescues Ivo.", "Mara lies.", "So Ivo lies."],
      characters: [
        { name: "Mara", tuples: [tuple("lie", 1, 5), tuple("rescue", 0, 8)] },
        { name: "Ivo", tuples: [tuple("lie", 2, 7)] },
      ],
    }),
    assignment(`e${number}`, "Mara", { ...place, persona: mara, tuples: 9, atOdds }),
    assignment(`e${number}`, "Ivo", { ...place, persona: 1 }),
  ];
};

const film = { kind: "summary", title: "The Lighthouse Keeper", released: "1954-03-01" } as const;

const character = (scope: string, name: string, persona: number, fields: object = {}) =>
  message(topics.characters, {
    scope,
    series: scope === SERIES ? SERIES : null,
    character: name,
    persona,
    mixture: certain(persona),
    appearances: 1,
    tuples: 5,
    modelVersion: 1,
    ...fields,
  });

const profile = (persona: number, label: string, verb: string, exemplars: object[] = []) =>
  message(topics.profiles, {
    persona,
    label,
    size: 3,
    modelVersion: 1,
    exemplars,
    agent: words(verb),
    patient: words("thank"),
    attribute: words(label),
  });

const pair = (subject: string, object: string, vector: number[], bigrams: number, fields: object = {}) =>
  message(topics.relationEmbeddings, {
    series: SERIES,
    subject,
    object,
    vector,
    bigrams,
    archetype: 0,
    modelVersion: 2,
    ...fields,
  });

const metric = (role: string, name: string, value: number) => message(topics.metrics, { time: now, role, name, value });

/** Three episodes, which arrive out of order, and a film: something for every table. */
export const smallArchive = (): Message[] => [
  ...episode(10, 1),
  ...episode(1, 0),
  ...episode(2, 0),
  work("keeper", film),
  assignment("keeper", "Agnes", film),
  assignment("keeper", "a gull", { ...film, persona: null, probability: 0, tuples: 1 }),
  character(SERIES, "Mara", 0, {
    appearances: 3,
    tuples: 27,
    mixture: [{ persona: 0, probability: 0.4 }],
    shifts: [{ document: "e10", kind: "script", from: 0, to: 1 }],
  }),
  character(SERIES, "Ivo", 1, { appearances: 3, tuples: 15 }),
  character(SERIES, "The Captain", 0, { mergedInto: "Mara" }),
  character("summary:keeper", "Agnes", 0),
  profile(0, "rescuer", "rescue", [{ document: "keeper", kind: "summary", character: "Agnes", probability: 0.8 }]),
  profile(1, "smuggler", "hide"),
  pair("Mara", "Ivo", [1, 0], 20, { exchanges: [typical], drift: 0.25 }),
  pair("Ivo", "Mara", [-1, 0], 10),
  pair("Mara", "Ivo", [1, 0], 12, { document: "e2" }),
  pair("Mara", "Ivo", [3, 4], 8, { document: "e10" }),
  pair("Mara", "Ivo", [1, 0, 0], 5, { document: "e1", modelVersion: 1 }),
  pair("Tam", "Ivo", [-3, 4], 6),
  message(topics.relationArchetypes, {
    archetype: 0,
    label: "row, pull",
    size: 2,
    exchanges: [typical],
    modelVersion: 2,
  }),
  message(topics.deadLetters, {
    document: "blank",
    kind: "script",
    cause: "it is empty",
    topic: "scripts",
    partition: 0,
    offset: 3,
  }),
  message(topics.status, { role: "relations", modelVersion: 2, backend: "wasm", details: { state: "waiting" } }),
  metric("extract", "documents", 4),
  metric("extract", "lag", 7),
  metric("extract", "latencyMs", 120),
  metric("personas", "perplexity", 310),
  metric("relations", "trainingSeconds", 12),
  metric("relations", "trainingLoss", 0.5),
];
