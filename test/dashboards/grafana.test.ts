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
const targetOf = (panel: Panel) => panel.targets![0] as ClickHouseQuery;

/** Grafana's `percentencode` also encodes the five marks that `encodeURIComponent` leaves. */
const percentEncode = (text: string) =>
  encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);

function run(sql: string, chosen: Record<string, string> = {}) {
  const values: Record<string, string> = { series: SERIES, character: "Mara", partner: "Ivo", ...chosen };
  const filled = sql
    .replace(/\$\{(\w+):percentencode\}/g, (_, name) => percentEncode(values[name]!))
    .replaceAll("${__from}", String(Date.now() - 3_600_000))
    .replaceAll("${__to}", String(Date.now()));
  return database.select<Record<string, unknown>>(filled);
}

const measured = (role: string, value: object) => [{ time: expect.any(String), role, ...value }];

const expected: Record<string, object[]> = {
  Archive: [{ works: 3, characters: 2, personas: 2 }],
  "Persona shares in story time": [
    { bar: "1. S1E1", share: 0.5 },
    {},
    {},
    {},
    { bar: "3. S1E10", part: "1 smuggler", share: 1 },
  ],
  "Persona shares in arrival time": [{ share: 0.5 }, {}, {}, {}, { part: "1 smuggler", share: 1 }],
  Personas: [
    { label: "smuggler", appearances: 4, Does: "hide" },
    { label: "rescuer", appearances: 2 },
  ],
  "The character's personas, episode by episode": [
    { bar: "S1E1 Episode 1", part: "0 rescuer" },
    {},
    { bar: "S1E10 Episode 10", part: "1 smuggler" },
  ],
  "Similar characters": [{ character: "Agnes", in: "The Lighthouse Keeper (1954)" }, {}],
  "Just arrived": [{ work: "S1E10 Episode 10", cast: "Mara, Ivo" }, {}, {}],
  "The character's pairs": [{ subject: "Mara", object: "Ivo", exchanges: 30, Archetype: "0 row, pull" }],
  Archetypes: [{ label: "row, pull", size: 2 }],
  "Drift: how like their usual selves the two are, episode by episode": [
    {},
    { bar: "S1E2 Episode 2", share: 1 },
    { share: expect.closeTo(0.6) },
  ],
  "Typical exchanges": [{ speaker: "Mara", line: "Row.", reply: "I <b>am</b> rowing." }],
  "Pairs like this one": [{ subject: "Tam" }],
  Documents: [{ read: 4, unreadable: 1 }],
  Roles: [{ role: "extract", lag: 7 }, { role: "relations", backend: "wasm" }, { role: "sink" }],
  "Documents a second": [{ role: "extract", perSecond: 4 }],
  Lag: [{ peak: 7 }, { peak: 9 }],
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
    const { datasource, rawSql, format, editorType } = targetOf(panel);
    expect(readFileSync("docker/grafana/provisioning/datasources/clickhouse.yaml", "utf8")).toContain(
      `uid: ${datasource.uid}\n    type: ${datasource.type}`,
    );
    expect([editorType, format]).toEqual(["sql", panel.type === "timeseries" ? 0 : 1]);
    const declared = (provisioned(name).templating.list ?? []).map((variable) => variable.name);
    for (const [, used] of rawSql.matchAll(/\$\{(\w+):/g)) expect(declared).toContain(used);
    const rows = await run(rawSql);
    expect(rows).toMatchObject(expected[panel.title!]!);
    if (panel.type === "timeseries") expect(Object.keys(rows[0]!).slice(0, 2)).toEqual(["time", "role"]);
    if (panel.type === "barchart") expect(Object.keys(rows[0]!)).toEqual(["bar", "part", "share"]);
  });
});

test("the variables offer what the tables hold", async () => {
  const choices = (name: string) =>
    Promise.all(
      provisioned(name).templating.list!.map(async ({ query }) => (await run(query as string)).flatMap(Object.values)),
    );
  expect(await choices("personas")).toEqual([
    [SERIES, "(all)"],
    ["Mara", "Ivo"],
  ]);
  expect(await choices("relations")).toEqual([[SERIES, "summary:keeper"], ["Ivo", "Mara", "Tam"], ["Ivo"]]);
});

test("among all series, a film's character has a timeline too", async () => {
  const panel = panelsOf("personas").find(({ title }) => title!.includes("episode by episode"))!;
  expect(await run(targetOf(panel).rawSql, { series: "(all)", character: "Agnes" })).toMatchObject([
    { bar: "The Lighthouse Keeper" },
  ]);
});
