import { expect, test } from "vitest";
import { fitSteps } from "../../../operators/relations/pairs/steps.js";
import { added, extracted, RelationRole } from "./relation-role.js";

const TALK = {
  work: [
    "Did the client send the report?",
    "It is on your desk, with the budget.",
    "Then call a meeting for the department.",
    "The manager wants the files first.",
  ],
  love: [
    "I love you, sweetheart. Kiss me.",
    "I love you too, honey.",
    "I want to be with you. Come to bed.",
    "You're so beautiful, darling.",
  ],
  parting: [
    "I can't do this. It's over.",
    "You are breaking up with me? How could you?",
    "You cheated on me. We're through. Get out.",
    "Then we broke up. Leave me alone.",
  ],
  hatred: [
    "I will kill you, you bastard.",
    "You lied, and you'll pay. Drop the gun.",
    "Go to hell. I hate you.",
    "Surrender, or I will destroy you, traitor.",
  ],
};

/** A series with these runs of episodes between two people, and the turning points that it gets. */
async function told(runs: Array<[keyof typeof TALK, number]>, speakers = ["ANNA", "TOM"], role = new RelationRole()) {
  const moods = runs.flatMap(([mood, episodes]) => Array<keyof typeof TALK>(episodes).fill(mood));
  const scripts = moods.map((mood, index) => {
    const text = [...TALK[mood], ...TALK[mood], ...TALK[mood]]
      .map((line, turn) => `${speakers[turn % 2]}: ${line}`)
      .join("\n");
    return extracted("script", { id: `e${index + 1}`, series: "harbour", episode: index + 1, text });
  });
  await role.answer(added(...(await Promise.all(scripts))));
  const at = (document: string | null) => role.pair(speakers[0], speakers[1], document);
  return { at, turns: at(null).turningPoints?.map(({ document, from, to }) => `${document} ${from} ${to}`) };
}

test("too few episodes to say is not the same as no change", async () => {
  expect(
    (
      await told([
        ["work", 2],
        ["love", 2],
      ])
    ).at(null),
  ).toMatchObject({ turningPoints: null, drift: null });
  expect((await told([["work", 8]])).at(null)).toMatchObject({ turningPoints: [], drift: 0 });
});

test("colleagues become lovers, and each episode has the kinds and the warmth of its own time", async () => {
  const { at, turns } = await told([
    ["work", 6],
    ["love", 6],
  ]);
  expect(turns).toEqual([expect.stringMatching(/^e7 colleague (lover|spouse)$/)]);
  expect([at("e6").kinds[0].kind, at("e7").kinds[0].kind]).toEqual([
    "colleague",
    expect.stringMatching(/lover|spouse/),
  ]);
  expect(at("e7").warmth! - at("e6").warmth!).toBeGreaterThan(0.3);
  expect(at(null).drift).toBeGreaterThan(0.4);
});

test("a romance outlasts ordinary weeks, and ends with a break-up, which is cold", async () => {
  expect(
    (
      await told([
        ["love", 5],
        ["work", 4],
        ["love", 4],
      ])
    ).turns,
  ).toEqual([]);
  const { at, turns } = await told([
    ["love", 6],
    ["parting", 2],
    ["work", 4],
  ]);
  expect(turns).toEqual([expect.stringMatching(/^e7 (lover|spouse) /)]);
  expect(at("e7").warmth).toBeLessThan(0);
});

test("colleagues fall out, but one odd week is no turning point", async () => {
  expect(
    (
      await told(
        [
          ["work", 6],
          ["hatred", 5],
        ],
        ["BEN", "TOM"],
      )
    ).turns,
  ).toEqual(["e7 colleague enemy"]);
  expect(
    (
      await told([
        ["work", 5],
        ["hatred", 1],
        ["work", 3],
        ["love", 1],
        ["work", 5],
      ])
    ).turns,
  ).toEqual([]);
});

test("a step is fitted where it saves more than it costs", () => {
  const observations = [0, 0, 0, 11, 11, 11].map((value) => ({ value, weight: 1 }));
  expect(fitSteps(observations, 180)).toEqual([0, 0, 0, 11, 11, 11]);
  expect(new Set(fitSteps(observations, 190)).size).toBe(1);
});

test("lovers who have settled into talk of work are still lovers, in the whole and in their last episode", async () => {
  const { at, turns } = await told([
    ["work", 8],
    ["love", 4],
    ["work", 7],
  ]);
  const asLovers = (document: string | null) =>
    at(document).kinds.find(({ kind }) => kind === "lover")?.probability ?? 0;
  expect(turns).toEqual(["e9 colleague lover"]);
  expect(Math.min(asLovers(null), asLovers("e19"))).toBeGreaterThan(0.5);
  expect(asLovers("e8")).toBeLessThan(0.2);
});
