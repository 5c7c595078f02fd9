import { describe, expect, test, vi } from "vitest";
import { Archive } from "../../../operators/archive/archive.js";
import { memoryStore } from "../../../operators/stream/state-store.js";
import { type Message, topics } from "../../../schemas/topics.js";

const speaker = (name: string) => ({ name, speaks: true });
const work = (document: string, kind: string, characters: object[], fields: object = {}) =>
  topics.extractions.message({ document, kind, revision: "1", characters, ...fields } as any);
const episode = (document: string, fields: object) =>
  work(document, "script", [speaker("MARA")], { series: "tug", ...fields });
const cast = (series: string, ...members: object[]) => topics.casts.message({ series, members } as any);
const correction = (fields: object) => topics.corrections.message(fields as any);
const undone = (message: Message): Message => ({ ...message, value: null });

/** Applies the messages, and gives the scopes that they changed. */
function apply(archive: Archive, ...messages: Message[]) {
  for (const message of messages) archive.apply(message);
  const changed: Record<string, NonNullable<ReturnType<Archive["takeChanged"]>>> = {};
  for (let scope; (scope = archive.takeChanged());) changed[scope.scope] = scope;
  return changed;
}

const storyOf = (scope: string, ...messages: Message[]) =>
  apply(new Archive(), ...messages)[scope]!.documents.map(({ document }) => document);

describe("story order", () => {
  const numbered = [
    episode("finale", { season: 2, episode: 10, released: "1995-06-01" }),
    episode("second", { season: 1, episode: 2, released: "1994-01-08" }),
    episode("pilot", { season: 1, episode: 1, released: "1994-01-01" }),
  ];

  test.each([
    [{ released: "1994-12-25" }, 2],
    [{ released: "1994-01-03" }, 1],
    [{ released: "1993" }, 0],
    [{ released: "2005-01-01" }, 3],
    [{ season: 1, released: "2005-01-01" }, 2],
    [{}, 0],
  ])("an episode with no number and %j comes at place %i", (fields, place) => {
    expect(storyOf("tug", episode("special", fields), ...numbered)).toEqual(
      ["pilot", "second", "finale"].toSpliced(place, 0, "special"),
    );
  });

  test("with no numbers at all, dates decide, and then ids with their numbers compared as numbers", () => {
    const dated = [episode("b", { released: "2001" }), episode("a", { released: "2002" })];
    expect(storyOf("tug", ...dated, episode("part 10", {}), episode("part 9", {}))).toEqual([
      "part 9",
      "part 10",
      "b",
      "a",
    ]);
  });

  test("only a document that its own metadata does not place has a placement", () => {
    const { documents } = apply(new Archive(), ...numbered, episode("special", { released: "1994-12-25" })).tug!;
    expect(documents.flatMap(({ placement }) => placement?.document ?? [])).toEqual(["special"]);
  });
});

describe("one work", () => {
  const script = work("heist", "script", [speaker("MARA"), speaker("IVO")]);
  const summary = work("heist", "summary", [{ name: "Mara Voss", inCast: true }]);

  test("a script and a summary with one id share a scope and a cast, for as long as both are there", () => {
    const archive = new Archive();
    apply(archive, summary);
    const joined = apply(archive, script);
    expect(joined["summary:heist"]).toMatchObject({ documents: [], removed: [] });
    const { documents } = joined["script:heist"]!;
    expect(documents.map(({ parts }) => parts.map(({ character }) => character.name))).toEqual([
      ["Mara Voss", "IVO"],
      ["Mara Voss"],
    ]);
    expect(documents.map(({ placement }) => placement?.scope)).toEqual([undefined, "script:heist"]);

    const parted = apply(archive, undone(script));
    expect(parted["script:heist"]).toMatchObject({ documents: [], removed: [script.key] });
    expect(parted["summary:heist"]!.documents).toMatchObject([{ placement: null }]);
  });

  test("a summary retells the script with its number", () => {
    const numbered = { series: "tug", season: 1, episode: 2 };
    const { documents } = apply(new Archive(), episode("s1e2", numbered), work("recap", "summary", [], numbered)).tug!;
    expect(documents.map(({ work }) => work)).toEqual(["s1e2", "s1e2"]);
  });

  test.each([[[summary]], [[summary, script]]])(
    "a cast for a summary's own scope names its characters",
    (documents) => {
      const archive = new Archive();
      apply(archive, ...documents);
      const changed = Object.values(
        apply(archive, cast("summary:heist", { name: "The Skipper", aliases: ["Mara Voss", "MARA"] })),
      );
      const firsts = changed.flatMap((scope) => scope.documents.map(({ parts }) => parts[0]!.character.name));
      expect(firsts).toEqual(documents.map(() => "The Skipper"));
    },
  );

  test("two names of one character are one part, which is present if either is", () => {
    const names = [{ name: "Skipper", present: false }, speaker("MARA"), { name: "Old Tom", present: false }];
    const members = cast("tug", { name: "Mara Voss", aliases: ["Skipper"] });
    expect(
      apply(new Archive(), members, work("1", "script", names, { series: "tug" })).tug!.documents[0]!.parts,
    ).toMatchObject([
      { names: ["MARA", "Skipper"], present: true },
      { names: ["Old Tom"], present: false },
    ]);
  });
});

describe("joining works into a series", () => {
  const films = [
    ["9", "1999"],
    ["7", "1977"],
  ].map(([id, released]) => work(id!, "summary", [{ name: "Nora Quill" }], { released }));
  const join = correction({ type: "series", series: "Quill", documents: ["9", "7"] });

  test("follows the editor's order, keeps what was said of each work, and can be undone", () => {
    const archive = new Archive();
    const persona = { type: "persona", scope: "summary:7", character: "Nora Quill", persona: 3 };
    apply(archive, ...films, correction(persona));
    const { Quill, ...left } = apply(archive, join);
    expect(Quill).toMatchObject({ series: "Quill", corrections: [persona] });
    expect(Quill!.documents.map(({ placement }) => placement)).toMatchObject([
      { document: "9", series: "Quill", corrections: ["series"] },
      { document: "7" },
    ]);
    expect(Object.values(left).map(({ documents }) => documents)).toEqual([[], []]);
    const parted = apply(archive, undone(join));
    expect([parted.Quill!.documents.length, parted["summary:7"]!.documents.length]).toEqual([0, 1]);
  });

  test("a film joins a series of episodes by its date", () => {
    const episodes = [1, 2].map((number) =>
      episode(`e${number}`, { episode: number, released: `${1950 + 20 * number}` }),
    );
    expect(
      storyOf("tug", correction({ type: "series", series: "tug", documents: ["9", "7"] }), ...films, ...episodes),
    ).toEqual(["e1", "7", "e2", "9"]);
  });
});

test("a backlog that a start finds is as large as its documents, so that its time left is true", () => {
  const store = memoryStore();
  const archive = new Archive(undefined, store);
  for (const document of ["e1", "e2", "e3"]) archive.apply(episode(document, {}));
  expect([archive.changesLeft, new Archive(undefined, store).changesLeft]).toEqual([3, 3]);
});

test("a correction follows its character to a new key", () => {
  const messages = [
    episode("1", {}),
    correction({ type: "persona", scope: "tug", character: "MARA", persona: 3 }),
    cast("tug", { name: "Mara Voss" }),
  ];
  expect(apply(new Archive(), ...messages).tug!.corrections).toMatchObject([{ character: "Mara Voss" }]);
});

test("an unreadable cast counts as none, as it would after a restart, and is reported", () => {
  const warn = vi.fn();
  const good = cast("tug", { name: "Mara Voss" });
  const { documents } = apply(new Archive(warn), episode("1", {}), good, { ...good, value: Buffer.from("{") }).tug!;
  expect(documents[0]!.parts[0]!.character.name).toBe("MARA");
  expect(warn).toHaveBeenCalledWith(expect.stringContaining("the cast of tug"));
});

test("the same extraction again changes nothing, and another of the same revision changes the fingerprint", () => {
  const archive = new Archive();
  const [first] = apply(archive, episode("1", {})).tug!.documents;
  expect(apply(archive, episode("1", {}))).toEqual({});
  expect(apply(archive, episode("1", { extractorVersion: 9 })).tug!.documents[0]!.fingerprint).not.toBe(
    first!.fingerprint,
  );
});
