import { describe, expect, test } from "vitest";
import { extractDocument } from "../../../operators/extract-document.js";
import { loadParser } from "../../../runtime/parser-weights.js";
import { toDocument } from "../../../schemas/document.js";
import type { Extraction, Kind } from "../../../schemas/records.js";

const parser = loadParser();
const extract = (kind: Kind, text: string) => extractDocument(toDocument({ id: "harbour", text }), kind, parser);
const script = (...lines: string[]) => extract("script", lines.join("\n"));

const links = ({ links, characters }: Extraction, wanted: string) =>
  links
    .filter(({ type }) => type === wanted)
    .map(({ subject, word, object }) => `${characters[subject].name} ${word} ${characters[object].name}`);

describe("stated ties", () => {
  test.each([
    ["Tom leaves town with his wife Anna.", ["Anna wife Tom"]],
    ["Anna argues with Ben, her boss.", ["Ben boss Anna"]],
    ["Anna is Tom's ex-wife. Tom leaves.", ["Anna ex-wife Tom"]],
    ["Tom visits his brother-in-law Ben.", ["Ben brother-in-law Tom"]],
    ["Tom has a daughter, Anna.", ["Anna daughter Tom"]],
    ["Tom and Ben are brothers.", ["Tom brother Ben", "Ben brother Tom"]],
    ["Tom drinks with his friends Ben and Anna.", ["Ben friend Tom", "Anna friend Tom"]],
    ["Tom and Anna argue. They worry about their son Ben.", ["Ben son Tom", "Ben son Anna"]],
    ["Tom meets Anna. Anna is not his sister.", []],
    ["Tom meets Anna. Anna is like a sister to Tom.", []],
    ["Tom meets Ben. Ben is like a brother to Tom.", []],
    ["Tom meets Anna. Anna may be his sister.", []],
    ["Tom meets Anna. Anna can be his sister for a day.", []],
  ])("%s", async (text, expected) => {
    expect(links(await extract("summary", text), "tie").sort()).toEqual(expected.sort());
  });

  test("are read from speech, but not from a question or a supposition", async () => {
    const found = await script(
      "ANNA: You're my brother, and I trust you.",
      "TOM: If you were my boss, I would quit.",
      "ANNA: Are you my friend?",
      "TOM: Our mother would be proud.",
    );
    expect(links(found, "tie")).toEqual(["TOM brother ANNA"]);
    expect(links(found, "shared")).toHaveLength(1);
    expect(found.sentences[found.links.find(({ type }) => type === "tie")!.sentences[0]]).toBe(
      "You're my brother, and I trust you.",
    );
  });
});

test("interactions keep their direction and the words that complete the verb", async () => {
  const found = await extract(
    "summary",
    "Tom has an affair with Anna. Ben is betrayed by Tom. Ben does not forgive Anna. Tom and Anna marry.",
  );
  expect(links(found, "action")).toEqual(["Tom have affair with Anna", "Tom betray Ben"]);
  expect(links(found, "joint")).toEqual([expect.stringMatching(/^(Tom marry Anna|Anna marry Tom)$/)]);
});

test("a comparison is no action between two people", async () => {
  expect(links(await extract("summary", "Tom meets Ben. Ben is like a brother to Tom."), "action")).toEqual([
    "Tom meet Ben",
  ]);
});

test("a form of address goes to the neighbour whom it fits, and a word inside a sentence is none", async () => {
  const found = await script(
    "ANNA: The boat is late again.",
    "PIP: I know that, Dad.",
    "TOM: Go to bed, sweetheart.",
    "PIP: My dad never says that. Is there any honey?",
    "TOM: There is none left in the house.",
  );
  expect(links(found, "address")).toEqual(["PIP dad TOM", "TOM sweetheart PIP"]);
});

test("ages are read beside a name, and other numbers are not", async () => {
  const { ages, characters } = await extract(
    "summary",
    "Anna Voss (35) sails with six-year-old Pip. Tom, a man in his fifties, waits. Ben pays 20 dollars.",
  );
  expect(Object.fromEntries(ages.map(({ character, years }) => [characters[character].name, years]))).toEqual({
    "Anna Voss": 35,
    Pip: 6,
    Tom: 55,
  });
});
