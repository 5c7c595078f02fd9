import { describe, expect, test } from "vitest";
import { turningPoint } from "../../../runtime/editorial/news/events.js";
import { similarPairs } from "../../../runtime/editorial/similar.js";
import { search } from "../../../runtime/editorial/search.js";
import { Database } from "../../../runtime/analytics/database.js";
import { catalogueRecordShape } from "../../../schemas/editorial/catalogue-record.js";
import { episodeNewsShape } from "../../../schemas/editorial/news.js";
import { matchShape } from "../../../schemas/editorial/search.js";
import { jsonLines } from "../../support/cli.js";
import { HARBOUR, servedFixture } from "./fixture.js";

const { get, request, context } = await servedFixture();
const text = async (path: string, values: object) => (await request(path, values)).text();
const tables = await Database.open(context().settings);

test.each([
  ["Captain Voss", ["Mara Voss", "William Voss", "Old Voss"]],
  ["Bill Voss", ["William Voss"]],
  ["Will Voss", ["William Voss"]],
  ["mara", ["Mara Voss", "Mara Jade"]],
  ["skip", ["Mara Voss"]],
  ["les egares", ["Les Égarés"]],
  ["SOREN", ["Søren"]],
  ["mentor", []],
  ["pearl trap", ["The Pearl Trap", "The Pearl Trap", "Pearl Trap II"].sort((a, b) => a.length - b.length)],
  ["harbours edge", [HARBOUR]],
  ["schemer", ["Schemer"]],
  ["lie", ["Schemer"]],
  ["%' OR 1=1 --", []],
  ["?", []],
])("a search for %s", async (typed, expected) => {
  const { items } = await search(tables, { text: typed, limit: 10, offset: 0 });
  expect(items.map((item: unknown) => matchShape.strict().parse(item).name)).toEqual(expected);
});

test("pairs like one, elsewhere, by the names that people use", async () => {
  const { to, items } = await similarPairs(tables, ["Mara", "Ivo"], {});
  expect(to.characters.map(({ character }) => character)).toEqual(["MARA", "IVO"]);
  expect(items.map(({ subject }) => subject)).toEqual(["Anna", "Dementor"]);
  await expect(similarPairs(tables, ["Mara", "Vera"], {})).rejects.toThrow('no series or work has "Mara" and "Vera"');
});

describe("a catalogue record", () => {
  test("of a series, as text", async () => {
    expect(await text("catalogue", { of: "harbours edge", format: "text", limit: 3 })).toBe(`${HARBOUR}, 3 works

Mara Voss, in 3 works
  Commander (60%); dominant, heroic
  enemy of Ivo Brandt
  mother of William Voss
  in charge of William Voss
  also called Skipper

Ivo Brandt, in 3 works
  Schemer (60%); playful, villainous
  enemy of Mara Voss

William Voss, in 1 work
  no clear persona
  son of Mara Voss
  serves under Mara Voss

And 4 smaller parts.
`);
  });

  test("of an episode says what was so then", async () => {
    const { status: _status, ...record } = await get("catalogue", { of: "e1" });
    expect(catalogueRecordShape.strict().parse(record)).toMatchObject({
      type: "work",
      series: HARBOUR,
      episode: 1,
      characters: [
        { name: "Ivo Brandt", personaName: "Commander" },
        { name: "Mara Voss", relationships: [{ kinds: [{ kind: "friend", quotation: { work: "S1E1" } }] }] },
      ],
    });
  });

  test("as JSON-LD links each person in schema.org's direction", async () => {
    const response = await request("catalogue", { of: HARBOUR, format: "jsonld" });
    const { character: people, ...series } = await response.json();
    const [mara, ivo, pip] = people;
    expect(response.headers.get("content-type")).toContain("application/ld+json");
    expect(series).toEqual({ "@context": "https://schema.org", "@type": "CreativeWorkSeries", name: HARBOUR });
    expect(mara).toMatchObject({
      gender: "https://schema.org/Female",
      children: [{ "@id": pip["@id"] }],
      knows: [{ "@type": "Role", roleName: "enemy of", knows: { "@id": ivo["@id"] } }],
    });
    expect(pip.parent).toEqual([{ "@id": mara["@id"] }]);
  });

  test.each(["the pearl trap (1988)", "2", "summary:2"])("is found by %s", async (of) => {
    expect(await get("catalogue", { of })).toMatchObject({
      id: "2",
      genres: ["Neo-noir"],
      characters: [{ name: "Vera" }],
    });
  });

  test("of a title that two works have, or that none has, is refused with the choices", async () => {
    expect(await get("catalogue", { of: "The Pearl Trap" })).toEqual({
      status: 400,
      error: expect.stringMatching(/summary:1 +The Pearl Trap \(1946\)\n +summary:2 +The Pearl Trap \(1988\)/),
    });
    expect(await get("catalogue", { of: "Les Egars" })).toEqual({
      status: 404,
      error: expect.stringContaining('The nearest: "Les Égarés (1947)"'),
    });
  });
});

test("the news says who is new, whose persona shifted and which relationships turned", async () => {
  const { items, next } = await get("news", { limit: 2 });
  expect(items.map((item: unknown) => episodeNewsShape.strict().parse(item))).toMatchObject([
    {
      work: "S1E3",
      summary:
        "Tam (Commander) is new. Ivo Brandt's persona shifts from Commander to Schemer. " +
        "Ivo Brandt and Mara Voss go from friends to enemies.",
    },
    { work: "S1E2", summary: "Harbour Street, Ivo Brant and William Voss are new." },
  ]);
  expect(next).toBe(2);
  expect((await get("news", { document: "e1" })).items).toMatchObject([{ document: "e1" }]);
  expect(await get("news", { series: "3" })).toEqual({ status: 400, error: '"3" is in no series' });
});

test("an export has names beside ids, and can be limited to a series or a work", async () => {
  const exported = async (values: object) => jsonLines(await text("export", values));
  expect(await exported({ output: "characters", work: "Pearl Trap II" })).toMatchObject([
    { character: "Vera", personaName: "Commander", scopeTitle: "Pearl Trap II (1950)" },
  ]);
  expect(await exported({ output: "characters", work: "e1" })).toMatchObject([
    { character: "IVO", shifts: [{ fromName: "Commander", toName: "Schemer" }] },
    { character: "MARA" },
  ]);
  expect(await exported({ output: "relations", work: "e1" })).toMatchObject([{ documentTitle: "S1E1" }]);
  expect(await exported({ output: "assignments", series: HARBOUR })).toHaveLength(11);
  expect(
    (await text("export", { output: "relations", format: "graphml", series: HARBOUR })).match(/<edge /g),
  ).toHaveLength(5);
  expect(await text("export", { output: "characters", format: "csv", work: "4" })).toMatch(
    /,scopeTitle\r\n.*,Pearl Trap II \(1950\)\r\n$/,
  );
  expect((await get("export", { output: "profiles", series: HARBOUR })).status).toBe(400);
});

test("the news calls a wedding a wedding", () => {
  const pair = { scope: "harbour", subject: "A", object: "T", subjectName: "Anna", objectName: "Tom" };
  const point = {
    document: "e1",
    kind: "script",
    from: "lover",
    to: "spouse",
    warmthBefore: 0.5,
    warmthAfter: 0.6,
  } as const;
  expect(turningPoint(pair, point).sentence).toBe("Anna and Tom marry.");
});
