import { expect, test } from "vitest";
import { planRound } from "../../../operators/relations/training/training-set.js";
import { seededRandom } from "../../../operators/random.js";
import { isRoundDue } from "../../../operators/relations/training/schedule.js";
import type { Example } from "../../../operators/relations/training/trainer.js";
import type { Extraction } from "../../../schemas/records.js";
import { episode, episodes, pairsIn } from "./dialogue.js";

const plan = (scripts: Extraction[], learnt = new Map<string, string>()) =>
  planRound(pairsIn(scripts), learnt, seededRandom(1));
const documentsOf = (examples: Example[]) => new Set(examples.map(({ document }) => document));

test("as a series grows, no episode is held out that any model has trained on", () => {
  const trainedOn = new Set<string>();
  let learnt = new Map<string, string>();
  for (const length of [4, 9, 25, 40]) {
    const round = plan(episodes(length), learnt)!;
    for (const document of documentsOf(round.examples)) trainedOn.add(document);
    const heldOut = documentsOf(round.trial.flatMap((pair) => pair.heldOut));
    expect(heldOut.size).toBe(Math.max(1, Math.floor(length / 10)));
    expect([...heldOut].filter((document) => trainedOn.has(document))).toEqual([]);
    learnt = round.learnt;
  }
});

test("a lone script holds out its end", () => {
  const { examples, trial } = plan([episode(1)])!;
  expect([examples.length, trial.flatMap((pair) => pair.heldOut).length]).toEqual([27, 3]);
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

test.each([
  ["enough new bigrams", { unseen: 2000 }, true],
  ["too few", { unseen: 1999 }, false],
  ["enough, but more are arriving", { unseen: 2000, msSinceInput: 100 }, false],
  ["a young archive that has doubled", { bigrams: 200, unseen: 100 }, true],
  ["one bigram and enough time", { unseen: 1, msSinceInput: 0, msSinceRound: 3_600_000 }, true],
  ["enough time and nothing new", { unseen: 0, msSinceRound: 9e9 }, false],
])("a round after %s: %j is %s", (_, situation, due) => {
  const usual = { bigrams: 50_000, msSinceInput: 5000, msSinceRound: 5000 };
  expect(isRoundDue({ ...usual, ...situation }, { retrainBigrams: 2000, retrainMinutes: 60 })).toBe(due);
});
