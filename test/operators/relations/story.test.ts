import { expect, test } from "vitest";
import { probabilitiesOf } from "../../../operators/relations/kinds/probabilities.js";
import type { Wedlock } from "../../../operators/relations/pairs/marriage.js";
import { phasesOf } from "../../../operators/relations/pairs/phases.js";
import { pooledLogOdds, storyLogOdds } from "../../../operators/relations/pairs/pooling.js";
import { fitSteps } from "../../../operators/relations/pairs/steps.js";
import { type KindName, KINDS } from "../../../schemas/kinds.js";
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

const tone = (logOdds: Partial<Record<KindName, number>>, rest = {}) => ({
  logOdds: Float32Array.from(KINDS, (kind) => logOdds[kind] ?? -5),
  amount: 20,
  warmth: 0.3,
  partings: 0,
  weddedTalk: 0,
  setting: 4,
  ...rest,
});

const likeliestOf = (logOdds: Float32Array) => KINDS[logOdds.indexOf(Math.max(...logOdds))];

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

/** Anna and Tom, who talk of work, fall in love, and from `wedding` on tell a neighbour the lines given. */
async function courted(wedding: number, toNeighbour: (episode: number) => string[]) {
  const role = new RelationRole();
  const scripts = Array.from({ length: 20 }, (_, index) => {
    const talk = TALK[index < 6 ? "work" : "love"];
    const between = [...talk, ...talk, ...talk].map((line, turn) => `${["ANNA", "TOM"][turn % 2]}: ${line}`);
    const told = index + 1 < wedding ? [] : toNeighbour(index + 1).flatMap((line) => [`TOM: ${line}`, "BEN: I see."]);
    const text = [...between, "BEN: Good morning.", ...told].join("\n");
    return extracted("script", { id: `e${index + 1}`, series: "harbour", episode: index + 1, text });
  });
  await role.answer(added(...(await Promise.all(scripts))));
  const { turningPoints, kinds } = role.pair("ANNA", "TOM", null);
  const weddings = turningPoints!.filter(({ from, to }) => from === "lover" && to === "spouse");
  return { role, likeliest: kinds[0].kind, weddings: weddings.map(({ document }) => document) };
}

const introduces = (name: string) => (episode: number) => [
  episode === 16 ? `This is my wife, ${name}.` : "I must ask my wife.",
];

test("lovers who begin to speak as married people have married, from that episode", async () => {
  const { role, likeliest, weddings } = await courted(13, introduces("Anna"));
  expect(weddings).toEqual(["e13"]);
  expect(likeliest).toBe("spouse");
  const asSpouses = role.pair("ANNA", "TOM", "e20").kinds.find(({ kind }) => kind === "spouse");
  expect(asSpouses.probability).toBeGreaterThanOrEqual(0.65);
});

test("a lover is not taken for the wife who is spoken of, and one episode's pretence is no wedding", async () => {
  expect((await courted(13, introduces("Clara"))).weddings).toEqual([]);
  const pretending = (episode: number) => Array(episode === 16 ? 6 : 0).fill("This is my wife, Anna.");
  expect((await courted(13, pretending)).weddings).toEqual([]);
});

test("two who were married all along have no turning point, however late they first sound fond", () => {
  const tones = Array.from({ length: 16 }, (_, at) => tone({ lover: at < 6 ? -4 : 2 }, { weddedTalk: at % 2 }));
  const moods = (wedlock: Wedlock) => phasesOf(tones, { areKin: false, areWed: true, wedlock }).map(({ mood }) => mood);
  expect(moods("always")).toEqual(["marriage"]);
  expect(moods("never")).toEqual(["peace", "romance"]);
});

test("two who sound alike in every episode are colleagues where the talk is of work, and friends where it is not", () => {
  const likeliestAt = (setting: number) =>
    likeliestOf(pooledLogOdds(Array(100).fill(tone({ colleague: 0, friend: -1 }, { setting }))));
  expect([likeliestAt(5), likeliestAt(1)]).toEqual(["colleague", "friend"]);
});

test("a boss shows in a long story by always being the likelier of the two to be it", () => {
  const asSuperior = (logOdds: Partial<Record<KindName, number>>) => {
    const tones = Array(100).fill(tone(logOdds));
    return probabilitiesOf({ logOdds: storyLogOdds(tones[0].logOdds, tones, tones.length) }).superior;
  };
  expect(asSuperior({ superior: -1, subordinate: -4 })).toBeGreaterThan(0.5);
  expect(asSuperior({ superior: -1, subordinate: -1 })).toBeLessThan(0.2);
});

test("a tie that few episodes show is read from the whole story's sums", () => {
  const whole = tone({ parent: 2 }).logOdds;
  expect(likeliestOf(storyLogOdds(whole, Array(100).fill(tone({ parent: -3, colleague: -1 })), 100))).toBe("parent");
});
