import { type Message, topics } from "../../schemas/topics.js";
import { assignment, message, work } from "./archive.js";

/** It would break out of a SQL string, a Grafana variable or an HTML attribute, if it could. */
export const SERIES = `Harbour's "Edge" \\ <b>`;

const now = 1000 * Math.floor(Date.now() / 1000);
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
      sentences: ["🎭 Mara rescues Ivo.", "Mara lies.", "So Ivo lies.", "The ferryman rows."],
      characters: [
        { name: "Mara", tuples: [tuple("lie", 1, 5), tuple("rescue", 0, 8)] },
        { name: "Ivo", tuples: [tuple("lie", 2, 7)] },
        { name: "the ferryman", tuples: [tuple("row", 3, 13)] },
      ],
    }),
    assignment(`e${number}`, "Mara", {
      ...place,
      displayName: "Mara Voss",
      persona: mara,
      tuples: 9,
      atOdds,
      traits: { villainous: mara - 0.5 },
    }),
    assignment(`e${number}`, "Ivo", { ...place, persona: 1, otherNames: ["the ferryman"] }),
  ];
};

const film = { kind: "summary", title: "The Lighthouse Keeper", released: "1954-03-01" } as const;

const character = (scope: string, name: string, persona: number | null, fields: object = {}) =>
  message(topics.characters, {
    scope,
    series: scope === SERIES ? SERIES : null,
    character: name,
    persona,
    probability: persona === null ? 0 : 1,
    mixture: persona === null ? [] : certain(persona),
    appearances: 1,
    tuples: 5,
    modelVersion: 1,
    ...fields,
  });

const profile = (persona: number, label: string, verb: string, fields: object = {}) =>
  message(topics.profiles, {
    persona,
    label,
    size: 3,
    modelVersion: 1,
    ...fields,
    agent: words(verb),
    patient: words("thank"),
    attribute: words(label),
  });

const pair = (subject: string, object: string, vector: number[], bigrams: number, fields: object = {}) =>
  message(topics.relationEmbeddings, {
    series: SERIES,
    subject,
    object,
    subjectName: subject === "Mara" ? "Mara Voss" : null,
    objectName: object === "Mara" ? "Mara Voss" : null,
    vector,
    bigrams,
    archetype: 0,
    modelVersion: 2,
    ...fields,
  });

/** She is in charge of him throughout, and they fall out. */
const story = (kind: string) => ({
  kinds: [
    {
      kind,
      probability: 0.9,
      evidence: { text: "Ivo is Mara's deckhand.", document: "e1", kind: "script", stated: true },
    },
    { kind: "enemy", probability: 0.2 },
  ],
  warmth: 0.1,
  drift: 0.25,
  turningPoints: [
    { document: "e10", kind: "script", from: "friend", to: "enemy", warmthBefore: 0.5, warmthAfter: -0.5 },
  ],
});

function inEpisode(document: string, vector: number[], bigrams: number, warmth: number, kind: string): Message[] {
  const fields = { document, documentKind: "script", warmth, kinds: [{ kind, probability: 0.8 }] };
  return [
    pair("Mara", "Ivo", vector, bigrams, fields),
    pair(
      "Ivo",
      "Mara",
      vector.map((value) => -value),
      0,
      fields,
    ),
  ];
}

const metric = (role: string, name: string, value: number, later = 0) =>
  message(topics.metrics, { time: now + later, role, name, value });

/** Three episodes, which arrive out of order, and a film: something for every table. */
export const smallArchive = (): Message[] => [
  ...episode(10, 1),
  ...episode(1, 0),
  ...episode(2, 0),
  work("keeper", film),
  assignment("keeper", "Agnes", film),
  assignment("keeper", "a gull", {
    ...film,
    seriesCharacter: "a gull (keeper)",
    displayName: "a gull",
    persona: null,
    probability: 0,
    tuples: 1,
  }),
  character(SERIES, "Mara", 1, {
    displayName: "Mara Voss",
    aliases: ["Skipper"],
    gender: "F",
    appearances: 3,
    tuples: 27,
    probability: 0.6,
    mixture: [
      { persona: 1, probability: 0.6 },
      { persona: 0, probability: 0.4 },
    ],
    shifts: [{ document: "e10", kind: "script", from: 0, to: 1 }],
    vector: [1, 0],
    traits: { villainous: 0.5, playful: -0.7 },
    traitEvidence: [{ trait: "playful", text: "This is no game.", document: "e2", kind: "script" }],
  }),
  character(SERIES, "Ivo", 1, { appearances: 3, tuples: 15, vector: [3, 4] }),
  character(SERIES, "The Captain", 0, { mergedInto: "Mara", vector: [1, 0] }),
  character("summary:keeper", "Agnes", 0, { vector: [4, 3], traits: { playful: -0.5 } }),
  character("summary:keeper", "a gull (keeper)", null, {
    displayName: "a gull",
    walkOn: true,
    tuples: 1,
    vector: [1, 0],
  }),
  profile(0, "rescuer", "rescue", {
    name: "Lifesaver",
    description: "Goes out for others in any weather.",
    exemplars: [{ document: "keeper", kind: "summary", character: "Agnes", probability: 0.8 }],
  }),
  profile(1, "smuggler", "hide"),
  pair("Mara", "Ivo", [1, 0], 20, { ...story("superior"), exchanges: [typical] }),
  pair("Ivo", "Mara", [-1, 0], 10, story("subordinate")),
  ...inEpisode("e2", [1, 0], 12, 0.5, "friend"),
  ...inEpisode("e10", [3, 4], 8, -0.5, "enemy"),
  pair("Mara", "Ivo", [1, 0, 0], 5, { document: "e1", modelVersion: 1 }),
  pair("Tam", "Ivo", [3, 4], 6, { kinds: [{ kind: "friend", probability: 0.3 }] }),
  pair("Ivo", "Tam", [-3, -4], 0, { kinds: [{ kind: "friend", probability: 0.3 }] }),
  pair("Agnes", "a gull (keeper)", [0, 1], 0, { series: "summary:keeper", objectName: "a gull", interactions: 2 }),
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
  metric("sink", "lag", 9),
  metric("sink", "lag", 0, 1),
  metric("extract", "latencyMs", 120),
  metric("personas", "perplexity", 310),
  metric("relations", "trainingSeconds", 12),
  metric("relations", "trainingLoss", 0.5),
];
