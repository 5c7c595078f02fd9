import { join } from "node:path";
import { expect, test } from "vitest";
import { resolveAll } from "../../../operators/archive/resolve-all.js";
import { scoreKinds } from "../../../operators/relations/evaluation/kind-scores.js";
import { matchLabels } from "../../../operators/relations/evaluation/pair-labels.js";
import { pairKey } from "../../../operators/relations/pairs/pair-keys.js";
import { splitOf } from "../../../runtime/relations/evaluate.js";
import { episodes } from "../../operators/relations/dialogue.js";
import { attempt, dramatis } from "../../support/cli.js";
import { temporaryFolder } from "../../support/folders.js";
import { toyCheckpoint } from "./reference.js";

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

const labelsFile = (text: string) => join(temporaryFolder({ "labels.csv": text }), "labels.csv");
const evaluated = async (...args: string[]) =>
  JSON.parse(await dramatis("evaluate", "relations", ...args, "--json", "--workers", "1"));

test("it scores the kinds against the user's labels and against the stated ties", async () => {
  const text =
    "Tom lives with his wife Anna. Tom kisses Anna. Tom scolds his son Ben. Victor attacks Tom and shoots him.";
  const folder = temporaryFolder({
    "plots.jsonl": ["a", "b"].map((id) => JSON.stringify({ id, kind: "summary", text })).join("\n"),
  });
  const labels = labelsFile("\ufeffSubject;Object;Label\r\nTom;Anna;Spouse\r\nBen;Tom;child\r\nTom;Victor;friend\r\n");
  const result = await evaluated(folder, "--kind", "summary", "--scope", "episode", "--labels", labels);
  expect(result).toMatchObject({
    labelledPairs: 6,
    kinds: { labelled: { pairs: 6, accuracy: 4 / 6 }, stated: { pairs: 4 } },
  });
  expect(result.silhouettes).toEqual({
    bigramsByPair: null,
    bigramsByLabel: null,
    compositesByLabel: expect.closeTo(1, 5),
  });
});

test("the paper's encoder is trained on four episodes in five, and gets its three silhouettes", async () => {
  const labels = labelsFile(
    "subject,object,label\nMara,Odd,orders\nMara,Tessa,orders\nOdd,Mara,reports\nTessa,Mara,reports\n",
  );
  const paper = [
    "--encoder",
    "paper",
    "--encoder-checkpoint",
    toyCheckpoint("bert"),
    "--backend",
    "wasm",
    "--round-seconds",
    "1",
  ];
  const result = await evaluated(scripts(10), ...paper, "--labels", labels);
  expect(result).toMatchObject({ pairs: 6, labelledPairs: 4, training: { bigrams: 240 }, heldOutBigrams: 60 });
  for (const value of Object.values<number>(result.silhouettes)) expect(Math.abs(value)).toBeGreaterThan(0);
});

test("every fifth episode is held out, and no name is left in any line", () => {
  const naming = episodes(10).map((each) => ({
    ...each,
    turns: each.turns.map((turn) => ({ ...turn, text: `${turn.text}, Tessa.` })),
  }));
  const { scored } = splitOf(resolveAll(naming), 5);
  const [known, heldOut] = [scored.flatMap((pair) => pair.known), scored.flatMap((pair) => pair.heldOut)];
  expect(new Set(heldOut.map(({ document }) => document))).toEqual(new Set(["tug/e5", "tug/e10"]));
  expect([known.length, heldOut.length]).toEqual([240, 60]);
  expect([...heldOut, ...known].filter(({ line, reply }) => /tessa/i.test(line + reply))).toEqual([]);
});

test("macro F1 counts the likeliest kind and any other that is probable", () => {
  const answer = (truth: any, ...kinds: Array<[string, number]>) => ({
    truth: [truth],
    kinds: kinds.map(([kind, probability]) => ({ kind, probability })),
  });
  const friends = Array(5).fill(answer("friend", ["friend", 0.3], ["enemy", 0.2]));
  const enemies = Array(5).fill(answer("enemy", ["friend", 0.7], ["enemy", 0.6]));
  expect(scoreKinds([...friends, ...enemies])).toEqual({
    pairs: 10,
    accuracy: 0.5,
    majorityAccuracy: 0.5,
    macroF1: (10 / 15 + 1) / 2,
  });
});

test("too few episodes are refused before training", async () => {
  const { status, stderr } = await attempt("evaluate", "relations", scripts(3), "--encoder", "paper");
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
