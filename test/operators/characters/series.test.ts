import { describe, expect, test } from "vitest";
import type { DocumentNames } from "../../../operators/characters/series/document-names.js";
import { episodes, keys, resolved, script, summary } from "./scopes.js";

describe("a scope's characters", () => {
  test("joins a script's label to a summary's names, and keeps the label", () => {
    const documents = [summary("e1", "Captain Voss"), summary("e2", "Mara Voss"), script("e3", "VOSS")];
    expect(keys(documents).flat()).toEqual(["VOSS", "VOSS", "VOSS"]);
  });

  test("is not split by letter case, accents or a surname's spacing", () => {
    const documents = [script("e1", "ZOË", "LAROCHE"), script("e2", "Zoe"), summary("e3", "Remy La Roche")];
    expect(keys(documents).flat()).toEqual(["ZOË", "LAROCHE", "ZOË", "LAROCHE"]);
  });

  test("keeps relatives apart", () => {
    const documents = [script("e1", "OKAFOR", "DANIEL"), summary("e1", "Daniel Okafor", "Grace Okafor")];
    expect(keys(documents)[1]).toEqual(["DANIEL", "OKAFOR"]);
    const couple = [summary("e1", "Mr. Lane"), summary("e2", "Mrs. Lane"), summary("e3", "Lois Lane")];
    expect(keys(couple).flat()).toEqual(["Mr. Lane", "Mrs. Lane", "Mrs. Lane"]);
  });

  test("leaves a surname alone when two characters have an equal claim to it", () => {
    const documents = [summary("e1", "Tom Reed", "Paul Reed"), summary("e2", "Reed")];
    expect(keys(documents)[1]).toEqual(["Reed"]);
  });

  test("never joins two speakers of one script", () => {
    expect(keys([script("e1", "VOSS", "DR VOSS", "VOSS JR")])[0]).toEqual(["VOSS", "DR VOSS", "VOSS JR"]);
  });

  test("does not join two speakers through a title that both go by", () => {
    const documents = [script("e1", "TARR=Consul"), script("e2", "BOK=Consul")];
    expect(keys(documents).flat()).toEqual(["TARR", "BOK"]);
  });

  test("joins an odd script's label to the speaker whom many others call by it", () => {
    const usual = (count: number) => Array.from({ length: count }, (_, index) => script(`e${index}`, "VOSS=Mara"));
    expect(keys([...usual(5), script("e9", "MARA")]).at(-1)).toEqual(["VOSS"]);
    expect(keys([...usual(2), script("e9", "MARA")]).at(-1)).toEqual(["MARA"]);
  });

  test("follows the cast's aliases, gender and age", () => {
    const members = [{ name: "Mara Voss", aliases: ["The Captain", "Red Kite"], gender: "F", age: 41 }];
    const documents = [script("e1", "CAPTAIN"), script("e2", "MARA"), summary("e3", "Red Kite", "Mr. Voss")];
    expect(keys(documents, members).flat()).toEqual(["Mara Voss", "Mara Voss", "Mara Voss", "Mr. Voss"]);
    expect(resolved(documents, members)[1]![0]).toMatchObject({ gender: "F", age: 41 });
  });

  test("keeps apart two members of the cast that a document took for one", () => {
    const documents = [summary("e1", "Tom Reed=Reed"), script("e2", "REED")];
    expect(keys(documents, [{ name: "Tom Reed" }, { name: "Reed" }]).flat()).toEqual(["Tom Reed", "Reed"]);
  });

  test("keeps walk-ons within their document, and takes a crowd for no one", () => {
    const documents = [script("e1", "CREWMAN", "ALL", "COMPUTER"), script("e2", "CREWMAN", "Both", "COMPUTER")];
    expect(keys(documents)).toEqual([
      ["CREWMAN (e1)", undefined, "COMPUTER"],
      ["CREWMAN (e2)", undefined, "COMPUTER"],
    ]);
  });

  test("keeps a character's name when a later episode spells it more fully", () => {
    expect(keys([summary("e9", "Mara"), summary("e10", "Mara Voss=Mara")]).flat()).toEqual(["Mara", "Mara"]);
  });

  test("keeps each name of a summary with no series as its key", () => {
    const alone = { ...summary("7", "Mara Voss=Mara", "Voss", "the sheriff"), series: null };
    expect(resolved([alone])[0]).toMatchObject([
      { name: "Mara Voss", aliases: ["Mara"] },
      { name: "Voss" },
      { name: "the sheriff", walkOn: true },
    ]);
    expect(keys([alone], [{ name: "Sheriff Lane", aliases: ["the sheriff"] }])[0]).toEqual([
      "Mara Voss",
      "Voss",
      "Sheriff Lane",
    ]);
  });

  test("gives a script and a summary of one work one cast", () => {
    const documents = [script("7", "MARA", "VOSS", "SHERIFF"), summary("7", "Teo Voss", "Mara Voss", "the sheriff")];
    expect(keys(documents)[1]).toEqual(["VOSS", "MARA", "SHERIFF (7)"]);
    expect(resolved(documents)[0]!.map((each) => each!.displayName)).toEqual(["Mara Voss", "Teo Voss", "Sheriff"]);
  });
});

test("a script and its summary share a part whose surname changed between drafts", () => {
  const documents = [script("7", "ANNETTE=Annette Harrison"), summary("7", "Annette Hargrove=Annette")];
  expect(keys(documents).flat()).toEqual(["ANNETTE", "ANNETTE"]);
});

const lastOfEach = (documents: DocumentNames[]) => new Set(keys(documents).map((names) => names.at(-1)));

describe("one person", () => {
  test.each<[string, DocumentNames[]]>([
    ["a label that slips to the given name", [...episodes(4, "LAFORGE=Geordi"), script("e", "LAFORGE", "GEORDI")]],
    [
      "a given name that action lines use more often than speech ties it",
      [
        ...episodes(3, "CRUSHER=Beverly"),
        ...episodes(9, "CRUSHER", "Beverly/-").map((each) => ({ ...each, document: `x${each.document}` })),
      ],
    ],
    ["a respelled name and its short form", [script("e1", "Eddard Stark"), script("e2", "Ned Stark")]],
    ["a given name and the full one", [script("e1", "SAM"), script("e2", "Sam Tarly")]],
    ["a short label and the name that it is called", [script("e1", "SAM=Samwell"), script("e2", "Samwell Tarly")]],
    ["two spellings of one sound", [summary("e1", "Leslie"), summary("e2", "Lesley")]],
    ["a mistyped label", [...episodes(6, "STANLEY/20"), script("e", "STANLEY", "STANELY")]],
    ["a surname with a title", [summary("e1", "John Ashby"), summary("e2", "Mr. Ashby")]],
    ["a given name and a surname for labels", [script("e1", "TONY=Tony Stark"), script("e2", "STARK=Tony Stark")]],
    ["a nickname that is called by a surname", [...episodes(3, "FOX=Lord Bale"), script("e", "BALE")]],
    ["a nickname made of the surname", [script("e1", "SMITTY=Sergeant Smith"), script("e2", "AL SMITH")]],
    ["a changed surname", [script("e", "Ysolde Marr=Ysolde"), ...episodes(5, "YSOLDE=Ysolde Tarn")]],
    ["a description with a large part", episodes(4, "THE DOCTOR/30")],
  ])("stays one under %s", (_, documents) => {
    expect(lastOfEach(documents).size).toBe(1);
  });

  test("keeps its usual label as its key, though a slip comes first", () => {
    expect([...lastOfEach([script("e", "GEORDI"), ...episodes(4, "LAFORGE=Geordi")])]).toEqual(["LAFORGE"]);
  });
});

describe("two people", () => {
  const others = Array.from({ length: 9 }, (_, index) => script(`x${index}`, "BO"));

  test.each<[string, DocumentNames[]]>([
    ["a surname, as she and he", [summary("f1", "Jennifer Parker/F"), summary("f2", "General Parker/M")]],
    ["a label, as she and he", [script("f1", "PARKER=Jennifer Parker/F"), script("f2", "PARKER=General Parker/M")]],
    ["a label, with two full names", [script("f1", "TOM=Tom Reed"), script("f2", "TOM=Tom Lane")]],
    ["a surname, as a regular and a relative", [script("e1", "PETER QUILL"), script("e2", "GRANDPA QUILL")]],
    ["a given name, far apart", [script("e1", "CHRIS"), ...others, script("e2", "Chris Traeger")]],
    ["a name, and answer each other", [...episodes(5, "RIKER=Will"), script("e", "RIKER", "WILL/>0")]],
    [
      "a surname, one after the other",
      [
        ...episodes(5, "DAX=Jadzia Dax"),
        ...episodes(4, "EZRI=Ezri Dax=Dax").map((each) => ({ ...each, document: `x${each.document}` })),
      ],
    ],
    ["a title of their own world", [script("e1", "OPAKA=Kai Opaka=Kai"), ...episodes(5, "WINN=Kai Winn=Kai=Winn")]],
    ["a name, as a character and the actor who plays them", [...episodes(3, "IROH"), script("e", "Actor Iroh")]],
    [
      "a name that a few scripts took for a speaker's",
      [
        ...episodes(3, "FRASIER=Eddie"),
        ...episodes(20, "FRASIER", "Eddie/-").map((each) => ({ ...each, document: `x${each.document}` })),
        script("e", "Officer Eddie/-"),
      ],
    ],
    ["a description", [...episodes(4, "MOM/30"), script("e", "MOM COMPUTER")]],
    ["the start of a name", [script("e1", "LITTLEFINGER"), script("e2", "LITTLE SAM")]],
  ])("stay two who share %s", (_, documents) => {
    const [first, last] = [keys(documents)[0]!.at(-1), keys(documents).at(-1)!.at(-1)];
    expect(first).not.toBe(last);
  });

  test("who share a given name are told apart by their company", () => {
    const documents = [
      script("f1", "GAMORA", "PETER QUILL/90/>0"),
      script("f2", "MAY", "PETER PARKER/20/>0"),
      script("f3", "MAY", "PETER/200/>0"),
    ];
    expect(keys(documents)[2]).toEqual(["MAY", "PETER PARKER"]);
  });

  test("of a numbered kind are walk-ons", () => {
    expect(keys(episodes(2, "ROMULAN", "ROMULAN 2")).map(([first]) => first)).toEqual(["ROMULAN (r0)", "ROMULAN (r1)"]);
  });
});

describe("a character's names", () => {
  const first = (documents: DocumentNames[]) => resolved(documents)[0]![0]!;

  test("are the full name that the documents bear out, and the other forms in use", () => {
    const documents = [
      ...episodes(3, "PICARD=Captain Jean-Luc Picard=Captain Picard=Picard"),
      script("e", "PICARD=Jean-Luc"),
    ];
    expect(first(documents)).toMatchObject({ name: "PICARD", displayName: "Jean-Luc Picard" });
    expect(first(documents).aliases).toEqual(["Captain Jean-Luc Picard", "Captain Picard", "Jean-Luc", "Picard"]);
  });

  test("leave out one document's namesake, joke or slip", () => {
    const documents = [
      ...episodes(12, "MICHAEL=Michael Scott/20"),
      script("e", "MICHAEL=Michael Jackson=Shrek", "MICHEAL"),
    ];
    expect(first(documents)).toMatchObject({ displayName: "Michael Scott", aliases: ["Michael"] });
    expect(first([...episodes(5, "JOSEPH"), script("e", "JOSEPH=Joseph Stalin")]).displayName).toBe("Joseph");
  });

  test("take a word that opens several speakers' names for a title", () => {
    const documents = [
      script("e1", "DUKAT=Vedek Dukat/10", "EVEK=Vedek Evek/10", "MACET=Vedek Macet/10"),
      script("e2", "DUKAT=Skrain Dukat"),
    ];
    expect(first(documents).displayName).toBe("Skrain Dukat");
  });

  test.each([
    ["O'BRIEN", "O'Brien"],
    ["MCCOY", "McCoy"],
    ["MARA'S FATHER", "Mara's Father"],
    ["DR. VOSS JR.", "Dr. Voss Jr."],
    ["FBI AGENT 2", "FBI Agent 2"],
    ["R2-D2", "R2-D2"],
    ["HENRY VIII", "Henry VIII"],
    ["MASTER OF ARMS", "Master of Arms"],
    ["ZOË", "Zoë"],
  ])("show %s as %s, with no id", (label, shown) => {
    expect(first([script("harbour/s01e01", label)]).displayName).toBe(shown);
  });

  test("give a gender that a surname's look does not overrule", () => {
    expect(
      first([...episodes(6, "ROSS=Agent Ross/M"), script("e1", "ROSS=Anna Ross/F"), script("e2", "ROSS=Anna Ross")])
        .gender,
    ).toBe("F");
  });
});
