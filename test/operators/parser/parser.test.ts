import fc from "fast-check";
import { expect, it } from "vitest";
import { NeuralParser } from "../../../operators/parser/parser.js";
import type { Sentence } from "../../../operators/parser/sentence.js";
import { loadKernel } from "../../../runtime/package-files.js";
import { loadParser } from "../../../runtime/parser-weights.js";

const parser = loadParser();
const parse = (text: string) => parser.parse([text])[0]![0]!;
const arcsOf = (words: Sentence) => words.map((word) => `${word.relation}(${words[word.head]?.lemma}, ${word.text})`);

function isTree(words: Sentence): boolean {
  const reachesRoot = (index: number, steps: number): boolean =>
    index === -1 || (steps > 0 && index in words && reachesRoot(words[index]!.head, steps - 1));
  return (
    words.filter((word) => word.head === -1).length === 1 &&
    words.every((word, index) => (word.relation === "root") === (word.head === -1) && reachesRoot(index, words.length))
  );
}

it.each([
  [
    "Zorvath kidnaps Ilsabet and hides her in a mill.",
    ["nsubj(kidnap, Zorvath)", "obj(kidnap, Ilsabet)", "obj(hide, her)"],
  ],
  ["Quillon was betrayed by his brothers.", ["nsubj:pass(betray, Quillon)", "obl:agent(betray, brothers)"]],
  ["MARA gives TOBIN the key.", ["nsubj(give, MARA)", "iobj(give, TOBIN)", "obj(give, key)"]],
  [
    "Oren, a smuggler who stole the map, gives up.",
    ["appos(Oren, smuggler)", "acl:relcl(smuggler, stole)", "compound:prt(give, up)"],
  ],
])("finds the arcs of: %s", (text, arcs) => expect(arcsOf(parse(text))).toEqual(expect.arrayContaining(arcs)));

it("lemmatises regular and irregular words", () => {
  const words = parse("The wives stabbed two men, fled, and are hoping that she marries or dies");
  expect(words.map((word) => word.lemma).join(" ")).toBe(
    "the wife stab two man , flee , and be hope that she marry or die",
  );
});

it("tells dying from dyeing", () => {
  const verbs = parse("He is dying while she is dyeing the cloth and untying the rope").filter(
    ({ tag }) => tag === "VERB",
  );
  expect(verbs.map((word) => word.lemma)).toEqual(["die", "dye", "untie"]);
});

it.each(["Ilsabet", "Zorvath", "Tamsin"])("takes the unseen %s for a person sooner than an unseen place", (name) => {
  const words = parse(`${name} tells her father that she lives in the city of Varnholm.`);
  const [person, place] = words.filter((word) => word.tag === "PROPN").map((word) => word.person);
  expect(place).toBeLessThan(0.5);
  expect(person).toBeGreaterThan(2 * place);
});

it("makes one tree of any words, however many", () => {
  const word = fc.oneof(
    fc.string({ unit: "grapheme", minLength: 1 }),
    fc.constantFrom("the", "runs", ",", "constructor"),
  );
  const sentences = fc.array(fc.array(word, { minLength: 1, maxLength: 300, size: "max" }), { maxLength: 3 });
  const check = (given: string[][]) => {
    const parsed = parser.parseWords(given);
    expect(parsed.map((words) => words.map(({ text }) => text))).toEqual(given);
    expect(parsed.every(isTree)).toBe(true);
  };
  fc.assert(fc.property(sentences, check), { seed: 1, numRuns: 25 });
});

it("gives a text the same result alone, among others, and after its spellings were forgotten", () => {
  const text = "Oren follows the smuggler to the docks. She escapes.";
  const [alone] = loadParser().parse([text]);
  const manyNames = Array.from({ length: 70_000 }, (_, index) => `N${index}${index % 4 ? "" : "."}`).join(" ");
  expect(parser.parse(["Go!", text, "", manyNames]).slice(1, 3)).toEqual([alone, []]);
  expect(parser.parse([text])).toEqual([alone]);
});

it("refuses weights of a newer format by name", () => {
  expect(() => new NeuralParser(loadKernel("parser"), Buffer.from('{"format":2}\n'))).toThrow(/format 2/);
});
