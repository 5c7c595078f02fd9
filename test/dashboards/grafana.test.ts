import { readFileSync } from "node:fs";
import type { Dashboard, Panel } from "@grafana/grafana-foundation-sdk/dashboard";
import { afterAll, describe, expect, test } from "vitest";
import { dashboards } from "../../dashboards/grafana/dashboards.js";
import type { ClickHouseQuery } from "../../dashboards/grafana/panels.js";
import { Database } from "../../runtime/analytics/database.js";
import { servedArchive } from "../support/serving.js";
import { SERIES, smallArchive } from "../support/small-archive.js";

const database = await Database.open((await servedArchive(smallArchive())).context().settings);
await database.execute("SET readonly = 2");
afterAll(() => database.close());

const provisioned = (name: string): Dashboard =>
  JSON.parse(readFileSync(`docker/grafana/dashboards/${name}.json`, "utf8"));
const panelsOf = (name: string) => provisioned(name).panels as Panel[];
const targetsOf = (panel: Panel) => panel.targets as ClickHouseQuery[];

/** Grafana's `percentencode` also encodes the five marks that `encodeURIComponent` leaves. */
const percentEncode = (text: string) =>
  encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

function run(sql: string, chosen: Record<string, string> = {}) {
  const values: Record<string, string> = {
    series: SERIES,
    character: "Mara",
    partner: "Ivo",
    season: "1",
    persona: "1",
    ...chosen,
  };
  const filled = sql
    .replace(/\$\{(\w+):percentencode\}/g, (_, name) => percentEncode(values[name]!))
    .replaceAll("${__from}", String(Date.now() - 3_600_000))
    .replaceAll("${__to}", String(Date.now()));
  return database.select<Record<string, unknown>>(filled);
}

const answerOf = async (panel: Panel, chosen?: Record<string, string>) =>
  (await Promise.all(targetsOf(panel).map(({ rawSql }) => run(rawSql, chosen)))).flat();

const panelCalled = (name: string, title: string) => panelsOf(name).find((panel) => panel.title === title)!;

const measured = (role: string, value: object) => [{ time: expect.any(String), role, ...value }];

const expected: Record<string, object[]> = {
  Archive: [{ works: 3, characters: 2, personas: 2, pairs: 2 }],
  "Persona shares in story time": [
    { bar: "1. S1E1", part: "Lifesaver", share: 0.5 },
    {},
    {},
    {},
    { bar: "3. S1E10", part: "1 smuggler", share: 1 },
  ],
  "Persona shares in arrival time": [{ share: 0.5 }, {}, {}, {}, { part: "1 smuggler", share: 1 }],
  Personas: [
    { Persona: "smuggler", Appearances: 4, "Such as": "Mara Voss, Ivo" },
    { Persona: "Lifesaver", Appearances: 2 },
  ],
  "Members of the persona": [
    { Character: "Mara Voss", "% sure": 60, Traits: "serious, villainous" },
    { Character: "Ivo" },
  ],
  "Just arrived": [{ Work: "S1E10 Episode 10", Cast: "Mara Voss, Ivo" }, {}, {}],
  "The cast": [{ Character: "Mara Voss", Persona: "1 smuggler", Episodes: 3 }, {}],
  "Who is what to whom": [
    { id: "Ivo" },
    { id: "Mara", title: "Mara Voss" },
    { source: "Ivo", target: "Mara", mainstat: "no clear relationship" },
  ],
  "What changed lately": [
    { Episode: "S1E10 Episode 10", Change: "Ivo & Mara Voss: friends → enemies" },
    { Change: "Mara Voss: Lifesaver → 1 smuggler" },
  ],
  "The pairs in the season": [{ Character: "Ivo", Other: "Mara Voss", Exchanges: 25 }],
  Persona: [{ Character: "Mara Voss", Persona: "1 smuggler", "% sure": 60, "According to": "the model" }],
  Traits: [
    { trait: "heroic to villainous", value: 0.5 },
    { trait: "serious to playful", value: -0.7 },
  ],
  "Their people": [{ Relationship: "in charge of", Other: "Ivo", Exchanges: 30 }],
  "Traits through the story": [
    { appearance: 1, "heroic to villainous": -0.5, "serious to playful": null },
    {},
    { appearance: 3, "heroic to villainous": 0.5 },
  ],
  Shifts: [{ From: "S1E10 Episode 10", Before: "Lifesaver", After: "1 smuggler" }],
  "The best evidence": [{ Trait: "serious", Text: "This is no game.", In: "S1E2 Episode 2" }],
  "Similar characters": [
    { Character: "Agnes", In: "The Lighthouse Keeper (1954)", Score: 0.8, "Both are": "serious" },
    { "Both are": "" },
  ],
  "What they are to each other": [
    {
      Relationship: "Mara Voss: in charge of Ivo",
      "% sure": 90,
      Evidence: "Ivo is Mara's deckhand.",
      In: "S1E1 Episode 1",
    },
  ],
  "Warmth through the story": [{ warmth: null }, { warmth: 0.5 }, { "shared episode": 3, warmth: -0.5 }],
  "Turning points": [{ From: "S1E10 Episode 10", Change: "friends → enemies" }],
  "Telling exchanges": [{ Speaker: "Mara Voss", Line: "Row.", Reply: "I <b>am</b> rowing." }],
  "Pairs like this one": [{ Pair: "Tam & Ivo", Score: 0.6 }],
  Archetypes: [{ Archetype: "row, pull", Pairs: 2 }],
  Documents: [{ read: 4, unreadable: 1 }],
  Roles: [{ role: "extract", lag: 7 }, { role: "relations", backend: "wasm" }, { role: "sink" }],
  "Documents a second": [{ role: "extract", perSecond: 4 }],
  Lag: [{ latest: 7 }, { role: "sink", latest: 0 }],
  "Latency since arrival": [{ role: "extract", peak: 120 }],
  "Perplexity of the persona model": measured("personas", { mean: 310 }),
  "Training rounds": [{ trainingSeconds: 12 }],
  "Dead letters": [{ document: "blank", cause: "it is empty" }],
};

describe.each(Object.keys(dashboards))("the %s dashboard", (name) => {
  test("is provisioned as its typed code builds it (npx tsx .build/grafana.ts)", () => {
    expect(provisioned(name)).toEqual(JSON.parse(JSON.stringify(dashboards[name])));
  });

  test.each(panelsOf(name))("answers $title in the plugin's form, for a user who can only read", async (panel) => {
    const { datasource, format, editorType } = targetsOf(panel)[0]!;
    expect(readFileSync("docker/grafana/provisioning/datasources/clickhouse.yaml", "utf8")).toContain(
      `uid: ${datasource.uid}\n    type: ${datasource.type}`,
    );
    expect([editorType, format]).toEqual(["sql", panel.type === "timeseries" ? 0 : 1]);
    const declared = (provisioned(name).templating.list ?? []).map((variable) => variable.name);
    for (const [, used] of JSON.stringify(panel).matchAll(/\$\{(\w+):/g)) expect(declared).toContain(used);
    const rows = await answerOf(panel);
    expect(rows).toMatchObject(expected[panel.title!]!);
    if (panel.type === "timeseries") expect(Object.keys(rows[0]!).slice(0, 2)).toEqual(["time", "role"]);
    if (panel.transformations?.length) expect(Object.keys(rows[0]!)).toEqual(["bar", "part", "share"]);
  });
});

test("the variables offer what the tables hold, by name", async () => {
  const choices = (name: string) =>
    Promise.all(
      provisioned(name).templating.list!.map(async ({ query }) =>
        (await run(query as string)).map((row) => Object.values(row).join("=")),
      ),
    );
  expect(await choices("personas")).toEqual([
    [SERIES, "(all)"],
    ["1=smuggler", "0=Lifesaver"],
  ]);
  expect(await choices("series")).toEqual([[SERIES], ["-1=All", "1=1"]]);
  expect((await choices("character"))[1]).toEqual(["Mara=Mara Voss", "Ivo=Ivo"]);
  expect(await choices("relations")).toEqual([
    [`${SERIES}=${SERIES}`, "summary:keeper=The Lighthouse Keeper (1954)"],
    ["Ivo=Ivo", "Mara=Mara Voss", "Tam=Tam"],
    ["Ivo=Ivo"],
  ]);
});

test("among all series, a film's walk-on is found, and has no clear persona", async () => {
  const chosen = { series: "(all)", character: "a gull (keeper)" };
  expect(await answerOf(panelCalled("character", "Persona"), chosen)).toMatchObject([
    { Character: "a gull", Persona: "No clear persona", "% sure": null },
  ]);
});

test("the whole series' network names its kinds", async () => {
  expect(await answerOf(panelCalled("series", "Who is what to whom"), { season: "-1" })).toContainEqual(
    expect.objectContaining({ source: "Ivo", target: "Mara", mainstat: "serves under" }),
  );
});

test("a pair that was never tested for turning points does not claim to have none", async () => {
  expect(await answerOf(panelCalled("relations", "Turning points"), { character: "Tam" })).toMatchObject([
    { Change: "Too few episodes to say" },
  ]);
});
