import { expect, test } from "vitest";
import { planRound } from "../../../../operators/relations/paper/training-set.js";
import { seededRandom } from "../../../../operators/random.js";
import type { Example } from "../../../../operators/relations/paper/example.js";
import type { Extraction } from "../../../../schemas/records.js";
import { episode, episodes, bigramsOf } from "../dialogue.js";

const plan = (scripts: Extraction[], learnt = new Map<string, string>()) =>
  planRound(bigramsOf(scripts), learnt, seededRandom(1));
const documentsOf = (examples: Example[]) => new Set(examples.map(({ document }) => document));

test("as a series grows, no episode is held out that any model has trained on", () => {
  const trainedOn = new Set<string>();
  let learnt = new Map<string, string>();
  for (const length of [4, 9, 25, 40]) {
    const round = plan(episodes(length), learnt)!;
    for (const document of documentsOf(round.examples)) trainedOn.add(document);
    const heldOut = documentsOf(round.validation.flatMap((pair) => pair.heldOut));
    expect(heldOut.size).toBe(Math.max(1, Math.floor(length / 10)));
    expect([...heldOut].filter((document) => trainedOn.has(document))).toEqual([]);
    learnt = round.learnt;
  }
});

test("a lone script holds out its end", () => {
  const { examples, validation } = plan([episode(1)])!;
  expect([examples.length, validation.flatMap((pair) => pair.heldOut).length]).toEqual([27, 3]);
});

test("a later round has all of a revised episode, and a bounded replay of the rest", () => {
  const { learnt } = plan(episodes(100))!;
  const number = Number([...learnt.keys()][0]!.slice("tug/e".length));
  const { examples } = plan([...episodes(100), episode(number, { revision: 2 })], learnt)!;
  expect(examples.filter(({ document }) => document === `tug/e${number}`)).toHaveLength(30);
  expect(examples).toHaveLength(1030);
});

test("there is no round when everything has been learnt or is held out", () => {
  expect(plan(episodes(12), plan(episodes(12))!.learnt)).toBeNull();
});
