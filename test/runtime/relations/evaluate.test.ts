import { join } from "node:path";
import { expect, test } from "vitest";
import { matchLabels } from "../../../operators/relations/evaluation/pair-labels.js";
import { pairKey } from "../../../operators/relations/training/trainer.js";
import { readSplit } from "../../../runtime/relations/evaluate.js";
import { episodes } from "../../operators/relations/dialogue.js";
import { attempt, dramatis } from "../../support/cli.js";
import { temporaryFolder } from "../../support/folders.js";

function scripts(count: number): string {
  const files = episodes(count).map(({ turns }, index) => {
    const lines = turns.map(
      ({ speaker, text, scene }, turn) =>
        `${scene === turns[turn - 1]?.scene ? "" : "[Deck]\n"}${speaker}: ${text}, Tessa.\n`,
    );
    return [`e${index + 10}.txt`, lines.join("")];
  });
  return temporaryFolder(Object.fromEntries(files));
}

test("it learns who is talking, puts inverses opposite, and scores the user's labels", async () => {
  const labels = join(
    temporaryFolder({
      "labels.csv":
        "\ufeffSubject;Object;Label\r\nMara;Odd;orders\r\nMara;Tessa;orders\r\nOdd;Mara;reports\r\nTessa;Mara;reports\r\n",
    }),
    "labels.csv",
  );
  const result = JSON.parse(
    await dramatis(
      "evaluate",
      "relations",
      scripts(10),
      "--encoder",
      "tiny",
      "--backend",
      "wasm",
      "--labels",
      labels,
      "--json",
    ),
  );
  expect(result).toMatchObject({ pairs: 6, labelledPairs: 4, trainingBigrams: 240, heldOutBigrams: 60 });
  expect(result.accuracy).toBeGreaterThan(0.9);
  expect(result.inverseCosine).toBeLessThan(-0.8);
  for (const value of Object.values(result.silhouettes)) expect(value).toBeGreaterThan(0);
}, 300_000);

test("every fifth episode is held out, and no name is left in any line", async () => {
  const { scored, lesson } = await readSplit(scripts(10), { scope: "series" }, 5);
  const heldOut = scored.flatMap((pair) => pair.heldOut);
  expect(new Set(heldOut.map(({ document }) => document.slice(-2)))).toEqual(new Set(["14", "19"]));
  expect(lesson.examples.filter(({ document }) => /1[49]$/.test(document))).toEqual([]);
  expect([...heldOut, ...lesson.examples].filter(({ line, reply }) => /tessa/i.test(line + reply))).toEqual([]);
});

test("too few episodes are refused before training", async () => {
  const { status, stderr } = await attempt("evaluate", "relations", scripts(3), "--encoder", "tiny");
  expect([status, stderr]).toEqual([1, expect.stringContaining("has too little dialogue")]);
});

test("a label finds a longer or shorter name unless it is ambiguous, and a disputed pair has none", () => {
  const pairs = ["VOSS", "ANN LEE", "TOM LEE"].map((subject) => ({ series: "tug", subject, object: "ODD" }));
  const rows = [
    ["Mara Voss", "kin"],
    ["Lee", "foe"],
    ["Tom Lee", "foe"],
    ["Tom", "kin"],
  ];
  const labels = rows.map(([subject, label]) => ({ subject: subject!, object: "Odd", label: label! }));
  expect(matchLabels(labels, pairs)).toEqual(new Map([[pairKey(pairs[0]!), "kin"]]));
});
