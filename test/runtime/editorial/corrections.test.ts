import { afterEach, describe, expect, test } from "vitest";
import { currentBytes } from "../../../pipelines/snapshot.js";
import { requestsIn } from "../../../runtime/editorial/corrections/file.js";
import { suggestionShape } from "../../../schemas/editorial/review.js";
import { keyOf } from "../../../schemas/keys.js";
import { topics } from "../../../schemas/topics.js";
import { message, work } from "../../support/archive.js";
import { temporaryFolder } from "../../support/folders.js";
import { character, HARBOUR as scope, pair, servedFixture } from "./fixture.js";

const { get, post, log, store } = await servedFixture();
const standing = async (values?: object) =>
  (await get("corrections", values)).items.map((item: any) => item.correction);

afterEach(async () => {
  for (const topic of [topics.corrections, topics.dismissals]) {
    await log.append([...(await currentBytes(log, topic.name)).keys()].map(topic.tombstone));
  }
});

test.each([
  [{ type: "persona-name", persona: "commander", name: "Captain" }, { persona: 0 }, "Persona 0 is called Captain."],
  [
    { type: "persona", scope, character: "skipper", persona: "Schemer" },
    { character: "MARA", persona: 1 },
    "Mara Voss has the persona Schemer.",
  ],
  [
    { type: "relationship", scope, subject: "Mara Voss", object: "Tam", kinds: ["Parent", "friend"] },
    { subject: "MARA", kinds: ["parent", "friend"] },
    "Mara Voss and Tam are parent and child, and friends.",
  ],
  [
    { type: "merge", scope, character: "Ivo Brant", into: "Ivo Brandt" },
    { into: "IVO" },
    "Ivo Brant is the same person as Ivo Brandt.",
  ],
  [
    { type: "split", scope, character: "IVO", documents: ["e3"], name: "Ivo Jr" },
    {},
    "Ivo Brandt of S1E3 is someone else, Ivo Jr.",
  ],
  [
    { type: "hide", scope: "Les Egares", character: "Dementor" },
    { scope: "summary:3" },
    "In Les Égarés (1947), Dementor is not a character.",
  ],
  [
    { type: "series", series: "Pearl", documents: [1, "Pearl Trap II"] },
    { documents: ["1", "4"] },
    "The Pearl Trap (1946) and Pearl Trap II (1950).",
  ],
])("%j is published by its keys, can be sent twice, is listed and is undone", async (given, keys, sentence) => {
  const correction = { ...given, ...keys };
  const receipt = { correction, sentence: expect.stringContaining(sentence) };
  expect(await post("corrections", given)).toEqual({ status: 202, items: [{ ...receipt, undo: false }] });
  expect((await post("corrections", given)).status).toBe(202);
  expect((await get("corrections")).items).toEqual([{ ...receipt, time: expect.any(String) }]);
  expect(await post("corrections", { ...given, undo: true })).toEqual({
    status: 202,
    items: [{ ...receipt, undo: true }],
  });
  expect(await standing()).toEqual([]);
});

test.each([
  [{ type: "hide", scope, character: "Mara Vos" }, 'has no character called "Mara Vos". The nearest: "Mara Voss"'],
  [{ type: "hide", scope: "Harbor", character: "Tam" }, "The nearest: \"Harbour's"],
  [{ type: "persona", scope, character: "Tam", persona: 99 }, 'there is no persona "99"'],
  [{ type: "persona", scope, character: "Tam" }, 'persona needs the field "persona"'],
  [{ type: "relationship", scope, subject: "Tam", object: "IVO", kinds: ["frend"] }, 'The nearest: "friend"'],
  [{ type: "merge", scope, character: "Skipper", into: "MARA" }, "are one character already"],
  [{ type: "split", scope, character: "Tam", documents: ["e1"], name: "Other" }, '"Tam" is not in "e1"'],
  [{ type: "split", scope, character: "Tam", documents: ["3"], name: "Other" }, '"Tam" is not in "3"'],
  [{ type: "series", series: "Pearl", documents: ["Pearl Trap 2"] }, 'The nearest: "Pearl Trap II (1950)"'],
  [{ type: "hyde", scope, character: "Tam" }, 'The nearest: "hide"'],
  [{ type: "hide", scope, character: "Tam", documents: ["e3"] }, '"documents" is no field of hide'],
  [{ type: "hide", scope, character: "Tam", undo: true }, "there is no such correction to undo"],
  [{ type: "persona-name", persona: 0, name: "Two\nlines" }, "holds a line break"],
  ["hide", "expected object"],
])("%j is refused, and so is all that came with it", async (given, error) => {
  const answer = await post("corrections", [{ type: "hide", scope, character: "Harbour Street" }, given]);
  expect(answer).toEqual({ status: 400, error: expect.stringContaining(error) });
  expect(answer.error).toMatch(/^item 2: .*\nNothing was published\.$/s);
  expect(await standing()).toEqual([]);
});

test("a series gains works, loses one to another series, and gives one back", async () => {
  const join = (series: string, documents: string[], undo = false) =>
    post("corrections", { type: "series", series, documents, undo });
  await Promise.all([join("Pearl", ["1", "2"]), join("Pearl", ["3", "4"])]);
  await join("Other", ["3"]);
  await join("pearl", ["2"], true);
  expect((await standing({ series: "Pearl" }))[0].documents.sort()).toEqual(["1", "4"]);
  expect(await standing({ series: "Other" })).toMatchObject([{ documents: ["3"] }]);
});

test("a correction may name what an earlier one made, before the engine has applied that", async () => {
  const answer = await post("corrections", [
    { type: "series", series: "Pearl", documents: ["1", "4"] },
    { type: "split", scope: "Pearl", character: "Vera", documents: ["4"], name: "Vera Jr" },
    { type: "relationship", scope: "Pearl", subject: "Sam", object: "Vera Jr", kinds: ["parent"] },
    { type: "merge", scope, character: "Tam", into: "PIP" },
  ]);
  expect(answer.error).toBeUndefined();
  expect((await post("corrections", { type: "merge", scope, character: "PIP", into: "Tam" })).error).toContain(
    "one character",
  );
});

test("the record that made a correction undoes it, though its names are no longer in use", async () => {
  const named = (key: string, displayName: string, fields = {}) => character("Ferry", key, { displayName, ...fields });
  const persona = (name: string) =>
    message(topics.profiles, {
      persona: 7,
      name,
      label: "",
      size: 1,
      modelVersion: 1,
      agent: {},
      patient: {},
      attribute: {},
    });
  await store([named("A", "Ada Reyes"), named("B", "Bo Lind"), named("C", "Cy Marsh"), persona("Pilot")]);
  const corrections = [
    { type: "merge", scope: "Ferry", character: "Ada Reyes", into: "Bo Lind" },
    { type: "hide", scope: "Ferry", character: "Cy Marsh" },
    { type: "persona-name", persona: "Pilot", name: "Navigator" },
  ];
  await post("corrections", corrections);
  const gone = ["A", "B", "C"].map((key) => topics.characters.tombstone(keyOf("Ferry", key)));
  await store([
    named("A", "Ada Reyes", { mergedInto: "B" }),
    named("B", "Bo Lind", { aliases: ["Ada Reyes"] }),
    gone[2]!,
    persona("Navigator"),
  ]);
  const { items, error } = await post(
    "corrections",
    corrections.map((each) => ({ ...each, undo: true })),
  );
  expect(error ?? items.map(({ sentence }: any) => sentence)).toEqual([
    "In Ferry, Ada Reyes is the same person as Bo Lind.",
    "In Ferry, Cy Marsh is not a character.",
    "Persona 7 is called Navigator.",
  ]);
  expect(await standing()).toEqual([]);
  await store(gone);
});

test("a correction can be undone when what it names is gone", async () => {
  const hide = { type: "hide", scope: "summary:gone", character: "Ghost" };
  await store([character(hide.scope, "Ghost")]);
  await post("corrections", hide);
  await store([topics.characters.tombstone(keyOf(hide.scope, "Ghost"))]);
  expect((await post("corrections", { ...hide, undo: true })).status).toBe(202);
});

test("a correction that followed its work into a series is listed and undone there", async () => {
  const hide = { type: "hide", scope: "summary:5", character: "Ghost" };
  await store([work("5", { kind: "summary" }), character(hide.scope, "Ghost")]);
  await post("corrections", hide);
  await store([
    message(topics.placements, { kind: "summary", document: "5", scope: "Five", series: "Five", place: "1" }),
  ]);
  expect(await standing({ series: "Five" })).toEqual([hide]);
  expect((await post("corrections", { ...hide, scope: "Five", undo: true })).items).toMatchObject([
    { correction: hide },
  ]);
  await store([topics.extractions.tombstone(keyOf("summary", "5"))]);
});

test("a file may be JSON Lines or JSON, and a bad line is named", async () => {
  const hide = { type: "hide" };
  const folder = temporaryFolder({
    lines: `\ufeff${JSON.stringify(hide)}\r\n\r\n${JSON.stringify(hide)}`,
    list: JSON.stringify([hide]),
    one: JSON.stringify(hide, null, 2),
    cut: '{"type": "hide"}\n{"type"',
  });
  expect(await requestsIn(`${folder}/lines`, {})).toEqual(
    [1, 3].map((line) => ({ request: hide, place: `${folder}/lines, line ${line}` })),
  );
  for (const name of ["list", "one"]) {
    expect(await requestsIn(`${folder}/${name}`, { undo: true })).toMatchObject([{ request: { ...hide, undo: true } }]);
  }
  await expect(requestsIn(`${folder}/cut`, {})).rejects.toThrow("cut: line 2: it is not valid JSON");
});

describe("the review list", () => {
  const open = async (values?: object) =>
    (await get("review", values)).items.map((item: unknown) => suggestionShape.strict().parse(item));

  test("asks about duplicates, doubtful characters and unsure answers", async () => {
    expect((await open()).map(({ question }: any) => question)).toEqual([
      "Is Ivo Brant the same person as Ivo Brandt?",
      "Should Harbour Street be hidden, as no character?",
      "Is William Voss's persona Schemer?",
      "Are Ivo Brandt and William Voss teacher and student?",
    ]);
  });

  test("loses at once what is accepted or dismissed, and gets back what is restored or undone", async () => {
    const all = await open({ series: scope });
    const [first, second, ...rest] = all;
    await post("review", { id: first.id, decision: "accept" });
    await post("review", { id: second.id, decision: "dismiss" });
    expect(await open()).toEqual(rest);
    expect(await standing()).toEqual([{ type: "merge", scope, character: "Ivo Brant", into: "IVO" }]);
    expect((await get("dismissals")).items).toMatchObject([{ id: second.id, question: second.question }]);
    expect((await post("review", { id: first.id, decision: "accept" })).status).toBe(404);

    await post("review", { id: second.id, decision: "restore" });
    await post("corrections", { ...first.correction, undo: true });
    expect(await open()).toEqual(all);
  });

  test("does not ask again when the model's guess changes", async () => {
    const { id } = (await open()).find(({ type }: any) => type === "unsure-persona");
    await post("review", { id, decision: "dismiss" });
    await store([character(scope, "PIP", { persona: null, tuples: 90, mixture: [{ persona: 0, probability: 0.3 }] })]);
    expect((await open()).map(({ type }: any) => type)).not.toContain("unsure-persona");
  });

  test("takes two who deal with each other for two people", async () => {
    await store([pair(scope, "IVO", "Ivo Brant", { friend: 0.9 })]);
    expect((await open()).map(({ type }: any) => type)).not.toContain("duplicate");
  });
});
