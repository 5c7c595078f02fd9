import { describe, expect, test } from "vitest";
import { type DocumentNames, resolveCharacters } from "../../../operators/characters/series/resolve-characters.js";
import { toCast } from "../../../schemas/document.js";
import { documentKey } from "../../../schemas/keys.js";
import type { Kind } from "../../../schemas/records.js";

/** Each name is written `Name` or `Name=Alias=Alias`. */
const work = (kind: Kind, document: string, names: string[]): DocumentNames => ({
  kind,
  document,
  characters: names.map((entry) => {
    const [name, ...aliases] = entry.split("=") as [string, ...string[]];
    return { name, aliases, gender: null, age: null, textGender: null, inCast: false, speaks: kind === "script" };
  }),
});
const script = (id: string, ...names: string[]) => work("script", id, names);
const summary = (id: string, ...names: string[]) => work("summary", id, names);

function characters(documents: DocumentNames[], members?: unknown[]) {
  const resolved = resolveCharacters(documents, members ? toCast({ series: "harbour", members }) : null);
  return documents.map((each) => each.characters.map(({ name }) => resolved.get(documentKey(each))!.get(name)?.name));
}

describe("resolveCharacters", () => {
  test("joins a script's label to a summary's names, and keeps the label", () => {
    const documents = [summary("e1", "Captain Voss"), summary("e2", "Mara Voss"), script("e3", "VOSS")];
    expect(characters(documents).flat()).toEqual(["VOSS", "VOSS", "VOSS"]);
  });

  test("is not split by letter case, accents or a surname's spacing", () => {
    const documents = [script("e1", "ZOË", "LAROCHE"), script("e2", "Zoe"), summary("e3", "Remy La Roche")];
    expect(characters(documents).flat()).toEqual(["ZOË", "LAROCHE", "ZOË", "LAROCHE"]);
  });

  test("keeps relatives apart", () => {
    const documents = [script("e1", "OKAFOR", "DANIEL"), summary("e1", "Daniel Okafor", "Grace Okafor")];
    expect(characters(documents)[1]).toEqual(["DANIEL", "OKAFOR"]);
    const couple = [summary("e1", "Mr. Lane"), summary("e2", "Mrs. Lane"), summary("e3", "Lois Lane")];
    expect(characters(couple).flat()).toEqual(["Mr. Lane", "Mrs. Lane", "Mrs. Lane"]);
  });

  test("leaves a surname alone when two characters have an equal claim to it", () => {
    const documents = [summary("e1", "Tom Reed", "Paul Reed"), summary("e2", "Reed")];
    expect(characters(documents)[1]).toEqual(["Reed"]);
  });

  test("never joins two speakers of one script", () => {
    expect(characters([script("e1", "VOSS", "DR VOSS", "VOSS JR")])[0]).toEqual(["VOSS", "DR VOSS", "VOSS JR"]);
  });

  test("does not join two speakers through a title that both go by", () => {
    const documents = [script("e1", "TARR=Consul"), script("e2", "BOK=Consul")];
    expect(characters(documents).flat()).toEqual(["TARR", "BOK"]);
  });

  test("joins an odd script's label to the speaker whom many others call by it", () => {
    const usual = (count: number) => Array.from({ length: count }, (_, index) => script(`e${index}`, "VOSS=Mara"));
    expect(characters([...usual(5), script("e9", "MARA")]).at(-1)).toEqual(["VOSS"]);
    expect(characters([...usual(2), script("e9", "MARA")]).at(-1)).toEqual(["MARA"]);
  });

  test("follows the cast's aliases, gender and age", () => {
    const members = [{ name: "Mara Voss", aliases: ["The Captain", "Red Kite"], gender: "F", age: 41 }];
    const documents = [script("e1", "CAPTAIN"), script("e2", "MARA"), summary("e3", "Red Kite", "Mr. Voss")];
    expect(characters(documents, members).flat()).toEqual(["Mara Voss", "Mara Voss", "Mara Voss", "Mr. Voss"]);
    const resolved = resolveCharacters(documents, toCast({ series: "harbour", members }));
    expect(resolved.get(documentKey(documents[1]!))!.get("MARA")).toMatchObject({ gender: "F", age: 41 });
  });

  test("keeps apart two members of the cast that a document took for one", () => {
    const documents = [summary("e1", "Tom Reed=Reed"), script("e2", "REED")];
    expect(characters(documents, [{ name: "Tom Reed" }, { name: "Reed" }]).flat()).toEqual(["Tom Reed", "Reed"]);
  });

  test("keeps walk-ons within their document, and takes a crowd for no one", () => {
    const documents = [script("e1", "CREWMAN", "ALL", "COMPUTER"), script("e2", "CREWMAN", "Both", "COMPUTER")];
    expect(characters(documents)).toEqual([
      ["CREWMAN (e1)", undefined, "COMPUTER"],
      ["CREWMAN (e2)", undefined, "COMPUTER"],
    ]);
  });

  test("keeps a character's name when a later episode spells it more fully", () => {
    expect(characters([summary("e9", "Mara"), summary("e10", "Mara Voss=Mara")]).flat()).toEqual(["Mara", "Mara"]);
  });
});
