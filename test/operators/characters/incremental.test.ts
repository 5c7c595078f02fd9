import fc from "fast-check";
import { expect, test } from "vitest";
import { CharacterResolver, type DocumentNames } from "../../../operators/characters/series/resolve-characters.js";
import type { Correction } from "../../../schemas/correction.js";
import { toCast } from "../../../schemas/document.js";
import { episodes, script, summary } from "./scopes.js";

const names =
  `VOSS=Mara/20 VOSS=Mara_Voss/F MARA Mara_Voss/- Captain_Voss TEO=Teo_Voss/>0 Mrs._Voss VOSSE TOM TOM=Tom_Reed
  TOM=Tom_Lane/M Thomas_Reed Dr._Reed REED/>0 LESLIE Lesley DOCTOR/30 GUARD the_guard/- GUARD_2 ALL ODAN=Vedek_Odan/10
  WINN=Vedek_Winn/10 YARKA=Vedek_Yarka/10 VEDEK/6 ROMULAN ROMULAN_2 BO=Kite KITE BO=Tom_Reed`
    .split(/\s+/)
    .map((name) => name.replaceAll("_", " "));

const scope = "harbour";
const corrections: Correction[] = [
  { type: "merge", scope, character: "Mara Voss", into: "BO" },
  { type: "split", scope, character: "TOM", name: "Tommy", documents: ["e3", "e5"] },
  { type: "hide", scope, character: "Lesley" },
];
const casts = [
  null,
  toCast({ series: scope, members: [{ name: "Mara Voss", aliases: ["Kite"] }, { name: "Tom Lane" }] }),
];

const edit = fc.record({
  /** What comes, in the place of what goes. */
  entries: fc.option(
    fc.uniqueArray(fc.constantFrom(...names), { maxLength: 7, selector: (name) => name.split(/[=/]/)[0] }),
    { freq: 6 },
  ),
  isScript: fc.boolean(),
  at: fc.nat(30),
  removes: fc.constantFrom(0, 0, 0, 1),
  moves: fc.constantFrom(false, false, false, true),
  corrections: fc.subarray(corrections),
});

test("a resolver that has followed any edits answers as a new one does", () => {
  fc.assert(
    fc.property(fc.array(edit, { minLength: 10, maxLength: 30 }), fc.constantFrom(...casts), (edits, cast) => {
      const resolver = new CharacterResolver();
      const story: DocumentNames[] = [];
      edits.forEach(({ entries, isScript, at, removes, moves, corrections: inForce }, number) => {
        if (moves && story.length > 0) story.splice(at >> 1, 0, ...story.splice(at % story.length, 1));
        story.splice(at, removes, ...(entries ? [(isScript ? script : summary)(`e${number}`, ...entries)] : []));
        expect(resolver.resolve(story, cast, inForce)).toEqual(new CharacterResolver().resolve(story, cast, inForce));
      });
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a document that comes between two others can part their names", () => {
  const resolver = new CharacterResolver();
  const story = [script("e1", "TOM"), ...episodes(4, "BO"), script("e2", "TOM REED")];
  const lastKey = () => resolver.resolve(story, null, []).at(-1)!.get("TOM REED")!.name;
  expect(lastKey()).toBe("TOM");
  story.splice(3, 0, script("x", "BO"));
  expect(lastKey()).toBe("TOM REED");
});

test("a new episode leaves the earlier answers as the same objects", () => {
  const resolver = new CharacterResolver();
  const story = episodes(12, "VOSS=Mara Voss", "GUARD", "BO");
  const before = resolver.resolve(story, null, [corrections[0]!]);
  const after = resolver.resolve([...story, script("e", "VOSS", "GUARD", "TEO")], null, [corrections[0]!]);
  expect(before.every((characters, position) => characters === after[position])).toBe(true);
});
