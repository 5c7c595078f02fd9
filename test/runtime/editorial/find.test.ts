import { expect, test } from "vitest";
import { z } from "zod";
import { hitShape } from "../../../schemas/editorial/find.js";
import { keyOf } from "../../../schemas/keys.js";
import { topics } from "../../../schemas/topics.js";
import { assignment, work } from "../../support/archive.js";
import { character, HARBOUR, pair, servedFixture } from "./fixture.js";

const { get, store } = await servedFixture();

const find = (conditions: string) => get("find", [...new URLSearchParams(conditions)]);

/** Each hit as one line, with its evidence. */
async function hits(conditions: string): Promise<string[]> {
  const { items, error } = await find(conditions);
  expect(error).toBeUndefined();
  return z
    .array(hitShape.strict())
    .parse(items)
    .map(({ name, scopeTitle, evidence }) =>
      [
        name,
        scopeTitle,
        ...evidence.map(({ claim, quotation }) => (quotation ? `${claim}: ${quotation.text}` : claim)),
      ].join(" | "),
    );
}

const names = async (conditions: string) => (await find(conditions)).items.map(({ name }: any) => name);

test("mentors who die: being killed counts, and so do two names in two episodes", async () => {
  expect((await hits("is=mentors&does=dies")).sort()).toEqual([
    `Mara Voss | ${HARBOUR} | is mentor: Mara is Pip's mentor. | does die: The skipper dies.`,
    "Søren | Les Égarés (1947) | is mentor: His mentor is Søren. | undergoes kill: Anna kills Søren.",
  ]);
});

test("women who seduce and betray in film noir of the 1940s", async () => {
  expect(await hits("gender=women&does=seduce&does=betray&genre=film noir&years=1940s")).toEqual([
    "Vera | The Pearl Trap (1946) | does seduce: Vera seduces Sam. | does betray: Vera betrays him. | Film noir, 1946",
  ]);
});

test("playful villains, and the other ends of the scales", async () => {
  expect(await hits("trait=playful&trait=villainous")).toEqual([
    `Ivo Brandt | ${HARBOUR} | playful: Catch me! | villainous`,
  ]);
  expect(await names("trait=serious")).toEqual(["Vera"]);
  expect(await names("trait=heroic")).toEqual(["Mara Voss"]);
});

test("siblings who are enemies are both to one person", async () => {
  expect(await hits("kind=sibling&kind=enemy")).toEqual([
    "Anna | Les Égarés (1947) | brother of Søren: So they are: sibling. | enemy of Søren: So they are: enemy.",
  ]);
});

test("a persona is borne out by a typical word", async () => {
  expect(await hits(`persona=schemer&series=${HARBOUR.toUpperCase()}`)).toEqual([
    `Ivo Brandt | ${HARBOUR} | Schemer: Ivo lies.`,
  ]);
});

test.each([
  ["undergoes=seduced", ["Sam"]],
  ["does=kill,lie", ["Anna", "Ivo Brandt"]],
  ["genre=noir&gender=F", ["Vera", "Vera"]],
  ["years=1948-", ["Vera", "Vera"]],
  ["years=-1946&gender=M", ["Sam"]],
  ["kind=teacher", []],
  ["kind=friend", []],
  ["does=' OR 1=1 --", []],
])("%s", async (conditions, expected) => {
  expect((await names(conditions)).sort()).toEqual(expected);
});

test.each([
  ["trait=villain", 400, 'there is no trait "villain". The nearest: "villainous"'],
  ["kind=siblings", 400, 'The nearest: "sibling"'],
  ["persona=Comander", 404, 'The nearest: "Commander"'],
  ["genre=komedy", 404, 'no work has the genre "komedy". The nearest: "Comedy"'],
  ["series=Harbor", 404, "The nearest: \"Harbour's"],
  ["years=1950-1940", 400, "years: expected"],
  ["does=,", 400, "holds no word"],
  ["colour=red", 400, "colour"],
])("%s is refused", async (conditions, status, error) => {
  expect(await find(conditions)).toEqual({ status, error: expect.stringContaining(error) });
});

test("pages cover the hits once, the largest parts first", async () => {
  const all = await names("gender=M&limit=100");
  const first = await find("gender=M&limit=4");
  const rest = await find(`gender=M&limit=100&offset=${first.next}`);
  expect([...first.items, ...rest.items].map(({ name }) => name)).toEqual(all);
  expect([all[0], all.length, rest.next]).toEqual(["Ivo Brandt", 11, null]);
});

test("an answer that has been replaced is no hit, though its row is still stored", async () => {
  await store([
    character(HARBOUR, "IVO", { traits: { playful: -0.5, villainous: 0.5 } }),
    pair("summary:3", "Anna", "Søren", { sibling: 0.9 }),
    work("2", { kind: "summary", genres: ["Western"] }),
    topics.characters.tombstone(keyOf("summary:3", "Søren")),
    assignment("e3", "Skipper", { series: HARBOUR, seriesCharacter: "Tam" }),
  ]);
  for (const conditions of [
    "trait=playful",
    "kind=sibling&kind=enemy",
    "genre=noir&years=1988",
    "is=mentor&does=die",
  ]) {
    expect(await names(conditions), conditions).toEqual([]);
  }
  expect(await names("does=die")).toEqual(["Tam"]);
});
