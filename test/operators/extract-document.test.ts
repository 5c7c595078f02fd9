import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { extractDocument } from "../../operators/extract-document.js";
import { loadParser } from "../../runtime/parser-weights.js";
import { type DocumentInput, toDocument } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import type { Extraction, Kind } from "../../schemas/records.js";

const parser = loadParser();
const extract = (kind: Kind, text: string, cast?: DocumentInput["cast"]) =>
  extractDocument(toDocument({ id: "harbour", text, cast }), kind, parser);
const summary = (text: string, cast?: DocumentInput["cast"]) => extract("summary", text, cast);
const script = (...lines: string[]) => extract("script", lines.join("\n"));

const names = ({ characters }: Extraction) => characters.map(({ name }) => name).sort();
const tuples = ({ characters }: Extraction) =>
  characters.flatMap(({ name, tuples }) => tuples.map(({ role, word }) => `${name} ${role} ${word}`));
const including = (...expected: string[]) => expect.arrayContaining(expected);

describe("a summary's characters", () => {
  test("are one person under a full name, a surname and a given name", async () => {
    const found = await summary("Lieutenant Jim Gordon finds a key. Gordon opens the door. Jim takes the money.");
    expect(names(found)).toEqual(["Jim Gordon"]);
    expect(tuples(found)).toEqual(
      including("Jim Gordon attribute lieutenant", "Jim Gordon agent open", "Jim Gordon agent take"),
    );
  });

  test("keep relatives apart", async () => {
    const found = await summary(
      "Mr. Lane sells the farm. Mrs. Lane buys a car. Tommy Lane finds a dog. Tommy hides it.",
    );
    expect(names(found)).toEqual(["Mr. Lane", "Mrs. Lane", "Tommy Lane"]);
  });

  test("are two in Mr. and Mrs., and one under a stated alias", async () => {
    const found = await summary("Mr. and Mrs. Lane hire Anna Voss, also known as Sparrow. Sparrow takes the money.");
    expect(names(found)).toEqual(["Anna Voss", "Mr. Lane", "Mrs. Lane"]);
    expect(tuples(found)).toEqual(including("Mr. Lane agent hire", "Mrs. Lane agent hire", "Anna Voss agent take"));
  });

  test("leave out places, ships, firms, actors and footnotes", async () => {
    const found = await summary(
      "In Lisbon, Mara Voss (Jane Doe) joins the crew of the USS Drake.[1] Acme Corporation hires Mara, " +
        "and she meets Tom, played by John Roe, in Paris.",
    );
    expect(names(found)).toEqual(["Mara Voss", "Tom"]);
  });

  test("leave out an actor with a billing or a particle", async () => {
    const found = await summary("Crespi (von Roe) robs Tom, played by the legendary John Poe. Crespi flees.");
    expect(names(found)).toEqual(["Crespi", "Tom"]);
  });

  test("do not take an opening noun into the name, and are what they are known as", async () => {
    const found = await summary("Widower Jairaj Verma lives alone. He fights a smuggler known as Roxor. Roxor flees.");
    expect(names(found)).toEqual(["Jairaj Verma", "Roxor"]);
    expect(tuples(found)).toEqual(
      including("Jairaj Verma attribute widower", "Roxor attribute smuggler", "Roxor patient fight"),
    );
  });

  test("take the cast's names exactly, by alias, nickname or a near spelling", async () => {
    const cast = [
      { name: "Dr. James 'Doc' Okafor", gender: "M", age: 50 },
      { name: "Mara Voss", aliases: ["The Red Kite"], gender: "F" },
      { name: "Abhijeet Sarin" },
      { name: "The Sheriff" },
      { name: "Someone Absent" },
    ];
    const text = "Jim Okafor helps the Red Kite. Mara thanks Abhijit Sarin. Okafor calls the sheriff.";
    const found = await summary(text, cast);
    expect(names(found)).toEqual(["Abhijeet Sarin", "Dr. James 'Doc' Okafor", "Mara Voss", "The Sheriff"]);
    expect(found.characters.find(({ age }) => age === 50)).toMatchObject({ inCast: true, mentions: 2 });
  });

  test("do not take a child's place in the cast for a parent", async () => {
    const found = await summary("Tommy finds a dog. Mr. Lane sells the dog.", [{ name: "Tommy Lane" }]);
    expect(names(found)).toEqual(["Mr. Lane", "Tommy Lane"]);
  });

  test("get the tuples of their pronouns and appositions", async () => {
    const found = await summary("Anna, a young nurse, meets David in a bar. He loves her, but she leaves him.");
    expect(tuples(found)).toEqual(
      including("Anna attribute nurse", "Anna attribute young", "David agent love", "Anna patient love"),
    );
    expect(tuples(found)).toEqual(including("Anna agent leave", "David patient leave"));
  });

  test("include a regular with no name, but not a passer-by", async () => {
    const found = await summary("A sheriff stops Anna. The sheriff takes her keys. He calls a waiter.");
    expect(names(found)).toEqual(["Anna", "the sheriff"]);
    expect(tuples(found)).toEqual(including("the sheriff agent stop", "the sheriff agent call"));
  });

  test("include someone described before they are named only once", async () => {
    const found = await summary("Anna visits her father. Her father sells the farm. Her father, David, buys a car.");
    expect(names(found)).toEqual(["Anna", "David"]);
    expect(tuples(found)).toContain("David agent sell");
  });

  test.each<[string, string, string[]]>([
    [
      "a short form that is never introduced",
      "Victor Rosa sells a car. Victor buys a boat. Vic hides it.",
      ["Victor Rosa"],
    ],
    ["a short form that meets the full one", "Samuel Lane has a boat. Samuel gives it to Sam.", ["Sam", "Samuel Lane"]],
    [
      "two names that act on each other",
      "Jim Gordon owns a shop. Jim visits Gordon. Gordon dies.",
      ["Gordon", "Jim Gordon"],
    ],
    ["Miss and a surname", "Anna Lane opens a shop. Anna sells hats. Miss Lane buys a car.", ["Anna Lane"]],
    ["a surname with a particle", "Karl von Essen owns a ship. Later, von Essen sells it.", ["Karl von Essen"]],
    ["a romanised name spelled two ways", "Shankar Das owns a shop. Sankar Das sells it.", ["Shankar Das"]],
    ["a place just before a name", "Elmer leaves home. In Paris Elmer meets Anna.", ["Anna", "Elmer"]],
    ["a building named after someone", "Anna sings at Lincoln Center.", ["Anna"]],
    ["a surname in the plural", "Jack Leary sells the farm. Learys never forgive.", ["Jack Leary"]],
    [
      "Mr. and the only bearer of the surname",
      "John Ashby buys a farm. John plants corn. Mr. Ashby sells it.",
      ["John Ashby"],
    ],
    [
      "Mr. in a story with a father",
      "John Ashby buys a farm. John angers his father. Mr. Ashby sells it.",
      ["John Ashby", "Mr. Ashby"],
    ],
    ["two spellings of one sound", "Leslie buys a farm. Lesley sells it.", ["Leslie"]],
    ["a respelled name's short form", "Eddard Stark rules the north. Later, Ned Stark rides south.", ["Eddard Stark"]],
    ["a place as a nickname", "Anna hunts Buffalo Bill. Buffalo Bill abducts a girl.", ["Anna", "Buffalo Bill"]],
    [
      "invented places",
      "Luke travels to Mos Eisley. Luke lands on Hoth, and takes Leia to Alderaan.",
      ["Leia", "Luke"],
    ],
    [
      "things with capitals",
      "Tom drops C-4 into the shaft. Tom meets Rose at the ship's Grand Staircase.",
      ["Rose", "Tom"],
    ],
    ["a work's makers", "Anna robs a bank. The film was directed by John Roe and is a remake of Othello.", ["Anna"]],
    ["the work's own title", "Firaaq is a film about a town. Anna robs a bank.", ["Anna"]],
    ["a people", "Anna fights Nazis and Dragoons.", ["Anna"]],
    ["a name that is only dropped", "Anna robs a bank on the day of Judy Garland's death.", ["Anna"]],
    ["a family", "Anna meets the Larrabees, a husband and wife.", ["Anna"]],
  ])("are right about %s", async (_, text, expected) => {
    expect(names(await summary(text))).toEqual(expected);
  });

  test.each([
    ["the converse of a tie", "Anna visits her son, David. David loves his mother.", "Anna patient love"],
    ["a marriage", "Anna marries David. Later, she poisons her husband.", "David patient poison"],
    ["a revelation", "A stranger saves Anna. The stranger turns out to be David.", "David agent save"],
  ])("are recognised through %s", async (_, text, tuple) => {
    expect(tuples(await summary(text))).toContain(tuple);
  });

  test("do not take a pronoun that belongs to someone unnamed", async () => {
    const found = await summary("Tom is a baker. Nell loves a young sailor and plans to marry him.");
    expect(tuples(found).filter((tuple) => tuple.endsWith("marry"))).toEqual(["Nell agent marry"]);
  });

  test.each(["Robin meets Helen. She smiles.", "Alex visits Helen in the hospital. She smiles."])(
    "take she for a woman before someone who may be one: %s",
    async (text) => expect(tuples(await summary(text))).toContain("Helen agent smile"),
  );

  test("take she for a unisex name that the text shows to be a woman's", async () => {
    const found = await summary("Robin leaves town. She buys a car. Robin phones Helen. She apologizes.");
    expect(tuples(found)).toContain("Robin agent apologize");
  });

  test.each(['"What is it?" asked Helen', '"What is it?" asked Helen.', '"Did Bo kill Tom?" asks Helen.'])(
    "speak after their words, which state nothing if they ask: %s",
    async (text) => expect(tuples(await summary(text))).toEqual(["Helen agent ask"]),
  );

  test("do what is said of the noun that describes them", async () => {
    expect(tuples(await summary("Anna is a nurse who steals a car."))).toContain("Anna agent steal");
  });

  test("do not do what the text denies", async () => {
    expect(tuples(await summary("Anna does not kill David. She gives up."))).toEqual(["Anna agent give up"]);
  });
});

describe("a script's tuples", () => {
  test("come from I, from you in a two-person scene, and from directions", async () => {
    const found = await script("[Quay]", "MARA: I sold the boat.", "TEO: You betrayed me.", "(MARA opens the door.)");
    expect(tuples(found).sort()).toEqual([
      "MARA agent betray",
      "MARA agent open",
      "MARA agent sell",
      "TEO patient betray",
    ]);
  });

  test("come from a direction with no subject, in either case", async () => {
    const found = await script("MARA: (Taking the map.) Hello.", "TEO: (slams the door) Go.");
    expect(tuples(found)).toEqual(["MARA agent take", "TEO agent slam"]);
  });

  test("do not take a stage or camera word for part of a name", async () => {
    const found = await script("MARA: Go.", "(Enter Teo. Angle Teo, by the door.)", "TEO: No.");
    expect(found.characters.flatMap(({ aliases }) => aliases)).toEqual(["Teo"]);
  });

  test("count you among three only after a vocative", async () => {
    const found = await script("MARA: You stole the map.", "TEO: Anna, you sold the boat.", "ANNA: Yes.");
    expect(tuples(found)).toEqual(["ANNA agent sell"]);
  });

  test("leave out questions and set phrases", async () => {
    expect(tuples(await script("MARA: Did you kill the guard?", "TEO: Well, I mean, thank you."))).toEqual([]);
  });

  test("go to the speaker who answers to a name", async () => {
    const found = await script(
      "VOSS: Come here, Daniel.",
      "OKAFOR: Yes.",
      "[Deck]",
      "VOSS: Good night, Daniel.",
      "OKAFOR: Good night.",
      "[Galley]",
      "VOSS: Daniel repaired the pump.",
      "ANNA: Good.",
    );
    expect(tuples(found)).toContain("OKAFOR agent repair");
  });

  test("do not go to a speaker whose relative is being called", async () => {
    const found = await script(
      "VOSS: Mister Lane, come here.",
      "TOM: Yes.",
      "[Deck]",
      "VOSS: Good night, Mister Lane.",
      "TOM: Good night.",
      "[Galley]",
      "LANE: Good.",
      "VOSS: Mister Lane repaired the pump.",
    );
    expect(tuples(found)).toContain("TOM agent repair");
  });

  test("go to the wife whom a shared surname is said to", async () => {
    const found = await script(
      "[School]",
      "TEO: Good morning, Mrs. Lane.",
      "ANNA: Good morning.",
      "[Deck]",
      "TEO: Come here, Mister Lane.",
      "LANE: Yes.",
      "[Galley]",
      "TEO: Good night, Mrs. Lane.",
      "ANNA: Good night.",
      "[Quay]",
      "TEO: Mrs. Lane sold the boat.",
      "BO: Good.",
    );
    expect(tuples(found)).toEqual(["ANNA agent sell"]);
  });

  test("go to one speaker under a full cue and a short one, unless the two converse", async () => {
    const opening = ["HUGH LANG: I sold the boat.", "MARA: Good."];
    expect(names(await script(...opening, "HUGH: I bought a car."))).toEqual(["HUGH", "MARA"]);
    expect(names(await script("YOUNG MARA: Hello.", "[Quay]", ...opening))).toEqual(["HUGH LANG", "MARA"]);
    expect(names(await script(...opening, "HUGH: Father!", "HUGH LANG: Son!"))).toEqual(["HUGH", "HUGH LANG", "MARA"]);
  });

  test("give a speech's he to someone talked of, not to the listener or someone merely seen", async () => {
    const seen = await script("(David opens the door.)", "MARA: He stole the map.", "ANNA: Yes.", "DAVID: No.");
    expect(tuples(seen)).toEqual(["DAVID agent open"]);
    const talkedOf = await script("DAVID: Hello.", "[Quay]", "MARA: David is here. He stole the map.", "ANNA: Yes.");
    expect(tuples(talkedOf)).toContain("DAVID agent steal");
  });

  test("go to a described speaker, and not to the reader of a letter", async () => {
    const found = await script("MARA: Hello.", "(The old man opens the door.)", 'OLD MAN: It says, "I sold the boat."');
    expect(tuples(found).filter((tuple) => tuple.includes("agent"))).toEqual(["OLD MAN agent open"]);
  });

  test("and its turns use the cast's names", async () => {
    const found = await extract("script", "VOSS: I sold the boat.\nTEO: Good.", [{ name: "Mara Voss" }]);
    expect(found.turns.map(({ speaker }) => speaker)).toEqual(["Mara Voss", "TEO"]);
    expect(names(found)).toEqual(["Mara Voss", "TEO"]);
  });
});

describe("presence", () => {
  const absent = ({ characters }: Extraction) => characters.filter(({ present }) => !present).map(({ name }) => name);
  const episode = (text: string) =>
    extractDocument(toDocument({ id: "e9", series: "harbour", text }), "summary", parser);

  test("in a script is speaking or being in an action line", async () => {
    const found = await script(
      "MARA: King Robert built this hall. King Robert loved it.",
      "(David opens the door.)",
      "TEO: David sold the boat.",
    );
    expect(names(found)).toEqual(["David", "King Robert", "MARA", "TEO"]);
    expect(absent(found)).toEqual(["King Robert"]);
  });

  test.each([
    "Anna mourns Robert.",
    "Anna finds Robert's sword.",
    "Anna talks about Robert.",
    "Anna investigates the death of Robert.",
    "Anna hates the late King Robert.",
    "Anna learns that Robert has died.",
    "Anna visits the town and finds the house that Robert built.",
  ])("in a summary is not being talked about: %s", async (text) => {
    expect(absent(await episode(text))).toEqual([expect.stringContaining("Robert")]);
  });

  test.each(["Anna meets Robert.", "Anna takes Robert's hand.", "Robert robbed a bank. Anna found him."])(
    "in a summary is taking part: %s",
    async (text) => expect(absent(await episode(text))).toEqual([]),
  );
});

describe("a script's names", () => {
  const aliasesOf = ({ characters }: Extraction, label: string) =>
    characters.find(({ name }) => name === label)!.aliases;

  test("do not go to a speaker who talks of a namesake", async () => {
    const found = await script("MICHAEL: I once met Michael Jackson.", "PAM: No.", "PAM: I'm Pam Beesly.");
    expect([aliasesOf(found, "MICHAEL"), aliasesOf(found, "PAM")]).toEqual([[], ["Pam Beesly"]]);
  });

  test("join the cues of a speaker in disguise or unseen", async () => {
    const found = await script("VIOLA: Go.", "BO: No.", "VIOLA AS THOMAS: Come.", "BO: No.", "VIOLA VOICE: Stay.");
    expect(names(found)).toEqual(["BO", "VIOLA"]);
  });

  test("do not include a form of address", async () => {
    const lines = ["TEO: Yes, Your Grace.", "MARA: Go.", "TEO: Thank you, Your Grace.", "MARA: Go."];
    expect(aliasesOf(await script(...lines), "MARA")).toEqual([]);
  });
});

describe("evidence", () => {
  const quoted = (text: string, { characters, sentenceStarts }: Extraction) =>
    characters.flatMap(({ tuples }) =>
      tuples.map(({ sentence, start, end }) =>
        text.slice(sentenceStarts[sentence]! + start, sentenceStarts[sentence]! + end),
      ),
    );

  test("points into a summary's text, past credits and footnotes", async () => {
    const text = "It rains. Anna (Jane Doe)[2] opens the door.\n\nShe finds a key.";
    expect(quoted(text, await summary(text))).toEqual(["opens", "finds"]);
  });

  test("points into a script's text, past line breaks and asides", async () => {
    const text = "MARA: Well,    then. (to the door) I sold the boat.   I bought a car.\nTEO: Good.";
    expect(quoted(text, await extract("script", text))).toEqual(["sold", "bought"]);
  });

  test("is in bounds, under distinct names, for any mixture of words", async () => {
    const words = `Anna Bo Mr. Voss de he her his himself who and not the a sheriff father kills is named , . " ( ) 's I you`;
    const prose = fc.array(fc.constantFrom(...words.split(" ")), { maxLength: 40 }).map((some) => some.join(" "));
    await fc.assert(
      fc.asyncProperty(prose, fc.boolean(), async (text, isScript) => {
        const found = await (isScript ? script(`BO: So ${text}`, "VOSS: Go.") : summary(`She and the ${text}`));
        expect(new Set(names(found)).size).toBe(found.characters.length);
        for (const { sentence, start, end } of found.characters.flatMap((character) => character.tuples)) {
          expect(found.sentences[sentence]!.slice(start, end)).toMatch(/^\S+$/);
        }
      }),
      { seed: 3, numRuns: 300 },
    );
  });
});

test.each<[Kind, string, RegExp]>([
  ["summary", " \n", /empty/],
  ["summary", "Anna\0\0", /binary/],
  ["summary", "Mara rescata a su hermano y los dos vuelven al puerto por la noche.", /not English/],
  ["script", "MARA: Ich will nicht mit dir auf das Schiff.\nTEO: Und ich will nicht zu der Insel.", /not English/],
])("refuses the %s %j with its cause", async (kind, text, cause) => {
  await expect(extract(kind, text)).rejects.toSatisfy(
    (error) => error instanceof InputError && cause.test(error.message),
  );
});
