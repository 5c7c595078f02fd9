import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { reviewCharacters } from "../../../operators/characters/series/review.js";
import type { Correction } from "../../../schemas/correction.js";
import { correctionKey } from "../../../schemas/keys.js";
import { episodes, keys, resolved, script, summary } from "./scopes.js";

const scope = "harbour";
const merge = (character: string, into: string): Correction => ({ type: "merge", scope, character, into });
const hide = (character: string): Correction => ({ type: "hide", scope, character });
const split = (character: string, name: string, ...documents: string[]): Correction => ({
  type: "split",
  scope,
  character,
  name,
  documents,
});

const story = [
  script("e1", "MARA=Mara Voss/F", "EMILY"),
  script("e2", "SKIPPER", "EMILY", "CREWMAN"),
  script("e3", "KITE", "EMILY"),
];
const after = (...corrections: Correction[]) => keys(story, undefined, corrections).map((names) => names.join());

describe("corrections", () => {
  test("merge one character into another, which keeps its name and gains an alias", () => {
    const [[mara, emily], [skipper]] = resolved(story, undefined, [merge("SKIPPER", "MARA")]);
    expect(skipper).toBe(mara);
    expect(mara).toMatchObject({
      name: "MARA",
      displayName: "Mara Voss",
      aliases: ["Mara", "Skipper"],
      gender: "F",
      corrections: ["merge"],
    });
    expect(emily!.corrections).toEqual([]);
  });

  test("split some documents off under a new name, and mark both sides", () => {
    expect(resolved(story, undefined, [split("EMILY", "Emily Shaw", "e2")]).map(([, emily]) => emily)).toMatchObject([
      { name: "EMILY", corrections: ["split"] },
      { name: "Emily Shaw", displayName: "Emily Shaw", corrections: ["split"] },
      { name: "EMILY" },
    ]);
  });

  test.each<[string, Correction[], string[]]>([
    ["a hidden name", [hide("EMILY")], ["MARA,", "SKIPPER,,CREWMAN (e2)", "KITE,"]],
    [
      "a chain of merges",
      [merge("KITE", "SKIPPER"), merge("SKIPPER", "MARA")],
      ["MARA,EMILY", "MARA,EMILY,CREWMAN (e2)", "MARA,EMILY"],
    ],
    [
      "a ring of merges",
      [merge("KITE", "SKIPPER"), merge("SKIPPER", "KITE")],
      ["MARA,EMILY", "KITE,EMILY,CREWMAN (e2)", "KITE,EMILY"],
    ],
    ["a merged walk-on", [merge("CREWMAN (e2)", "KITE")], ["MARA,EMILY", "SKIPPER,EMILY,KITE", "KITE,EMILY"]],
    [
      "a split that is then merged",
      [split("EMILY", "Em", "e3"), merge("Em", "MARA")],
      ["MARA,EMILY", "SKIPPER,EMILY,CREWMAN (e2)", "KITE,MARA"],
    ],
    [
      "a split into someone who exists",
      [split("EMILY", "KITE", "e1")],
      ["MARA,KITE", "SKIPPER,EMILY,CREWMAN (e2)", "KITE,EMILY"],
    ],
    [
      "a split of a merged character",
      [merge("KITE", "MARA"), split("MARA", "KITE", "e3")],
      ["MARA,EMILY", "SKIPPER,EMILY,CREWMAN (e2)", "KITE,EMILY"],
    ],
    [
      "a split whose rest is hidden",
      [split("EMILY", "Em", "e1"), hide("EMILY")],
      ["MARA,Em", "SKIPPER,,CREWMAN (e2)", "KITE,"],
    ],
    [
      "a merge into someone hidden",
      [merge("KITE", "SKIPPER"), hide("SKIPPER")],
      ["MARA,EMILY", ",EMILY,CREWMAN (e2)", ",EMILY"],
    ],
    [
      "names that are no one's",
      [hide("Hoth"), merge("Nobody", "MARA")],
      ["MARA,EMILY", "SKIPPER,EMILY,CREWMAN (e2)", "KITE,EMILY"],
    ],
  ])("follow %s", (_, corrections, expected) => {
    expect(after(...corrections)).toEqual(expected);
    expect(after(...corrections.toReversed())).toEqual(expected);
  });

  test("still find a character whose key a cast or a script has changed", () => {
    expect(keys(story, [{ name: "Mara Voss" }], [merge("SKIPPER", "MARA")])[1]![0]).toBe("Mara Voss");
    expect(keys([script("7", "HOTH"), summary("7", "Hoth")], undefined, [hide("Hoth")]).flat()).toEqual([
      undefined,
      undefined,
    ]);
  });

  test("do not hide a regular for a name that has since been linked to it", () => {
    const documents = [...episodes(5, "VOSS=Kite"), script("e", "Kite/-")];
    expect(keys(documents, undefined, [hide("Kite")]).flat()).toEqual([...Array(5).fill("VOSS"), undefined]);
  });

  test("give one result in any order, with one character for each key", () => {
    const name = fc.constantFrom("MARA", "Mara Voss", "SKIPPER", "KITE", "EMILY", "Em", "CREWMAN (e2)");
    const correction = fc.oneof(
      fc.tuple(name, name).map(([one, other]) => merge(one, other)),
      name.map(hide),
      fc
        .tuple(name, name, fc.subarray(["e1", "e2", "e3"], { minLength: 1 }))
        .map(([one, other, ids]) => split(one, other, ...ids)),
    );
    const cases = fc
      .uniqueArray(correction, { maxLength: 6, selector: correctionKey })
      .chain((all) => fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length })));
    fc.assert(
      fc.property(cases, ([all, shuffled]) => {
        const characters = resolved(story, undefined, all);
        expect(resolved(story, undefined, shuffled)).toEqual(characters);
        const distinct = [...new Set(characters.flat().filter(Boolean))];
        expect(new Set(distinct.map((each) => each!.name)).size).toBe(distinct.length);
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe("the review list", () => {
  const record = (character: string, appearances: number, more = {}) => ({
    character,
    displayName: character,
    aliases: [],
    gender: null,
    appearances,
    mentions: 0,
    ...more,
  });
  const mara = record("Mara Voss", 20, { aliases: ["Skipper"], gender: "F" });

  test.each([
    ["Skipper", 'Mara Voss is also called "Skipper"'],
    ["Captain Voss", '"Captain Voss" may be short for "Mara Voss"'],
    ["Mara Vosse", '"Mara Vosse" and "Mara Voss" are spelled nearly alike'],
  ])("suggests merging %s into the larger part", (character, reason) => {
    expect(reviewCharacters([record(character, 2), mara])).toEqual([
      { type: "merge", character, into: "Mara Voss", reason },
    ]);
  });

  test("leaves alone relatives, walk-ons and what an editor split", () => {
    const others = [record("Teo Voss", 9), record("Mara", 1, { corrections: ["split"] })];
    const walkOns = ["e1", "e2"].map((id) => record(`GUARD (${id})`, 1, { displayName: "Guard", walkOn: true }));
    expect(reviewCharacters([mara, ...others, ...walkOns])).toEqual([]);
  });

  test("gives each main part that a name may stand for, and nothing about minor parts alone", () => {
    const cast = [
      mara,
      record("Teo Voss", 9),
      record("Voss", 2),
      record("Ivo Rand", 3),
      record("Rand", 1),
      record("Lisbon", 1),
    ];
    expect(reviewCharacters(cast, (character) => ["Mara Voss", "Teo Voss"].includes(character))).toMatchObject([
      { character: "Voss", into: "Mara Voss" },
      { character: "Voss", into: "Teo Voss" },
    ]);
  });

  test("doubts places, things and directions, the largest first", () => {
    const doubted = reviewCharacters([record("Wayne Manor", 1), record("Lisbon", 5), record("Cut To", 9), mara]);
    expect(doubted.map(({ type, character }) => `${type} ${character}`)).toEqual([
      "hide Cut To",
      "hide Lisbon",
      "hide Wayne Manor",
    ]);
  });
});
