import { expect, test } from "vitest";
import { z } from "zod";
import { type ParametersOf, queries, type QueryName } from "../../dashboards/queries/catalogue.js";
import { servedArchive } from "../support/serving.js";
import { SERIES as series, smallArchive } from "../support/small-archive.js";

const url = await (await servedArchive(smallArchive())).serve();
const mara = { scope: series, character: "Mara" };
const couple = { series, subject: "Ivo", object: "Mara" };
const keeper = { kind: "summary", document: "keeper" };

const cases: { [Name in QueryName]: Array<[ParametersOf<Name>, object]> } = {
  totals: [
    [{}, { works: 4, characters: 4, pairs: 3, deadLetters: 1 }],
    [{ series }, { works: 3, characters: 2 }],
  ],
  series: [[{}, [{ series, works: 3 }]]],
  works: [
    [{ series, order: "story" }, [{ document: "e1" }, { document: "e2" }, { document: "e10" }]],
    [
      { series },
      [
        { document: "e10", leads: [{ displayName: "Mara Voss", persona: 1 }, { displayName: "Ivo" }] },
        { document: "e2" },
        { document: "e1" },
      ],
    ],
  ],
  "story-shares": [
    [{}, [{ label: "1954", persona: 0, share: 1 }]],
    [
      { series, persona: 1 },
      [
        { label: "S1E1", share: 0.5 },
        { label: "S1E2", share: 0.5 },
        { label: "S1E10", share: 1, appearances: 2 },
      ],
    ],
  ],
  "arrival-shares": [
    [{ persona: 0 }, [{ share: 1 }, { share: 0.5, everyone: 2 }, { share: 0.5 }, { share: 0, firstWork: 4 }]],
  ],
  "cast-periods": [
    [
      { series },
      [
        { character: "Mara", label: "S1E1", persona: 0 },
        {},
        { persona: 1, document: "e10" },
        { character: "Ivo" },
        {},
        {},
      ],
    ],
  ],
  personas: [
    [
      {},
      [
        { label: "smuggler", name: null, appearances: 4, leads: ["Mara Voss", "Ivo"] },
        { label: "rescuer", appearances: 3, does: ["rescue"] },
      ],
    ],
  ],
  "persona-labels": [[{}, [{ persona: 0, label: "rescuer", name: "Lifesaver" }, { label: "smuggler" }]]],
  persona: [[{ persona: 1 }, { label: "smuggler", agent: { words: [{ name: "hide", weight: 3 }] } }]],
  exemplars: [[{ persona: 0 }, [{ character: "Agnes", scope: "summary:keeper" }]]],
  characters: [
    [{ persona: 1 }, [{ character: "Mara", displayName: "Mara Voss", scopeTitle: series }, { displayName: "Ivo" }]],
    [{ text: "skip" }, [{ character: "Mara" }]],
    [
      { series: "summary:keeper" },
      [{ scopeTitle: "The Lighthouse Keeper (1954)" }, { displayName: "a gull", persona: null }],
    ],
  ],
  character: [[mara, { appearances: 3, shifts: [{ document: "e10", from: 0, to: 1 }], traits: { playful: -0.7 } }]],
  "cast-presence": [
    [
      { series },
      [
        { character: "Mara", documents: ["e1", "e10", "e2"] },
        { character: "Ivo", shifts: [] },
      ],
    ],
  ],
  story: [[{ scope: series }, [{ episode: 1 }, { episode: 2 }, { episode: 10 }]]],
  timeline: [
    [
      mara,
      [
        { episode: 1, persona: 0 },
        { episode: 2, persona: 0 },
        { episode: 10, persona: 1, traits: { villainous: 0.5 } },
      ],
    ],
  ],
  "character-words": [
    [
      mara,
      [
        { role: "agent", word: "rescue", uses: 3 },
        { word: "lie", uses: 3 },
      ],
    ],
    [{ ...mara, character: "Ivo" }, [{ word: "row", uses: 3 }, { word: "lie" }]],
  ],
  evidence: [
    [
      { kind: "script", document: "e1", name: "Mara" },
      [
        { word: "lie", sentence: "Mara lies.", atOdds: true, typical: false },
        { word: "rescue", sentence: "🎭 Mara rescues Ivo.", start: 8, atOdds: false, typical: true },
      ],
    ],
    [{ kind: "script", document: "e1", name: "Ivo" }, [{ word: "lie" }, { sentence: "The ferryman rows." }]],
  ],
  // The gull and the merged name have Mara's own vector.
  "similar-characters": [
    [
      mara,
      [
        { character: "Agnes", similarity: expect.closeTo(0.8) },
        { character: "Ivo", similarity: expect.closeTo(0.6) },
      ],
    ],
  ],
  work: [[keeper, { title: "The Lighthouse Keeper", series: null }]],
  cast: [
    [
      keeper,
      [
        { name: "Agnes", persona: 0 },
        { name: "a gull", persona: null },
      ],
    ],
  ],
  kindred: [[keeper, [{ character: "Mara", persona: 0 }]]],
  "relation-series": [
    [{}, [{ series, scopeTitle: series, bigrams: 36 }, { scopeTitle: "The Lighthouse Keeper (1954)" }]],
  ],
  pairs: [
    [
      { series },
      [
        { ...couple, objectName: "Mara Voss", bigrams: 30, drift: 0.25, kinds: [{ kind: "subordinate" }, {}] },
        { object: "Tam", drift: null },
      ],
    ],
    [{ character: "Mara" }, [{ subject: "Mara", bigrams: 30, kinds: [{ kind: "superior", probability: 0.9 }, {}] }]],
    [{ kind: "superior" }, [{ ...couple, bigrams: 30 }]],
    [{ kind: "friend" }, []],
  ],
  network: [
    [
      { series },
      [
        {
          ...couple,
          objectName: "Mara Voss",
          bigrams: 30,
          warmth: expect.closeTo(0.1),
          kinds: [{ kind: "subordinate", probability: expect.closeTo(0.9) }, {}],
        },
        { object: "Tam", warmth: null },
      ],
    ],
    [{ series, document: "e10" }, [{ bigrams: 8, warmth: -0.5, kinds: [{ kind: "enemy", probability: 0.8 }] }]],
    [
      { series, season: 1 },
      [
        {
          bigrams: 25,
          kinds: [
            { kind: "enemy", probability: 0.4 },
            { kind: "friend", probability: 0.4 },
          ],
        },
      ],
    ],
    [{ series, document: "e2", until: "e10" }, [{ bigrams: 20 }]],
    [{ series, season: 2 }, []],
  ],
  "pair-map": [[{ series }, [{ likeness: [1, 0.6] }, { likeness: [0.6, 1] }]]],
  pair: [
    [
      couple,
      [
        { subject: "Ivo", vector: [-1, 0], enoughEpisodes: true, turningPoints: [{ document: "e10", to: "enemy" }] },
        {
          subjectName: "Mara Voss",
          exchanges: [{ line: "Row." }],
          kinds: [{ evidence: { stated: true } }, { evidence: { text: "" } }],
        },
      ],
    ],
  ],
  // The first episode's vector is of an older model.
  "pair-episodes": [
    [
      couple,
      [
        { episode: 1, likeness: null, warmth: null },
        { episode: 2, likeness: 1, warmth: 0.5, kinds: [{ kind: "friend" }] },
        { episode: 10, likeness: expect.closeTo(0.6), warmth: -0.5 },
      ],
    ],
  ],
  "similar-pairs": [[{ series, subject: "Mara", object: "Ivo" }, [{ subject: "Tam", likeness: expect.closeTo(0.6) }]]],
  archetypes: [[{}, [{ label: "row, pull" }]]],
  metrics: [
    [
      { name: "lag" },
      [
        { role: "extract", peak: 7, latest: 7 },
        { role: "sink", peak: 9, latest: 0 },
      ],
    ],
    [{ name: "lag", to: 1000 }, []],
  ],
  roles: [
    [
      {},
      [
        { role: "extract", lag: 7 },
        { role: "relations", details: { state: "waiting" } },
        { role: "sink", problem: null },
      ],
    ],
  ],
  "training-rounds": [[{}, [{ trainingSeconds: 12, trainingLoss: 0.5, heldOutScore: null }]]],
  "dead-letters": [[{}, [{ document: "blank", cause: "it is empty" }]]],
};

const get = (name: string, values: object) => fetch(`${url}/api/${name}?${new URLSearchParams({ ...values })}`);

test.each(Object.keys(cases) as QueryName[])("%s gives the right rows, in the shape that it declares", async (name) => {
  for (const [values, expected] of cases[name]) {
    const answer = await (await get(name, values)).json();
    expect(answer.items ?? answer).toMatchObject(expected);
    expect(z.array(z.strictObject(queries[name].row)).safeParse(answer.items ?? [answer]).error).toBeUndefined();
  }
});

test.each(Object.keys(cases) as QueryName[])("%s of something unknown is empty or not found", async (name) => {
  const unknown = { series: "?", scope: "?", document: "?", text: "?", name: "?", persona: 99 };
  const known = Object.entries(unknown).filter(([parameter]) => parameter in queries[name].parameters);
  const { status } = await get(name, { ...cases[name][0]![0], ...Object.fromEntries(known) });
  expect(status).toBe(queries[name].paged || name === "totals" ? 200 : 404);
});

test("pages cover a list once", async () => {
  const first = await (await get("works", { limit: 3 })).json();
  const second = await (await get("works", { limit: 3, offset: first.next })).json();
  expect([first.next, second.next]).toEqual([3, null]);
  expect([...first.items, ...second.items]).toEqual((await (await get("works", {})).json()).items);
});
