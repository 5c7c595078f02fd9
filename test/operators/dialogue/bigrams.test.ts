import { expect, test } from "vitest";
import { bigrams } from "../../../operators/dialogue/bigrams.js";

const turn = (speaker: string, scene: number, afterGap = false) => ({ speaker, scene, afterGap });

test("a bigram crosses neither a scene's end nor a gap, and needs two speakers", () => {
  const turns = [turn("A", 0), turn("B", 0), turn("C", 1), turn("D", 1, true), turn("D", 1), turn("A", 1)];
  expect(bigrams(turns).map(({ subject, object }) => subject.speaker + object.speaker)).toEqual(["AB", "DA"]);
  expect(bigrams([])).toEqual([]);
});
