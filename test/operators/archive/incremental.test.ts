import fc from "fast-check";
import { expect, test } from "vitest";
import { Archive } from "../../../operators/archive/archive.js";
import type { ResolvedScope } from "../../../operators/archive/resolved-scope.js";
import { type Message, topics } from "../../../schemas/topics.js";

const extraction = (document: string, kind: string, names: string[], fields: object) => {
  const characters = names.map((name) => ({ name, speaks: kind === "script" }));
  return topics.extractions.message({ document, kind, revision: "1", series: "tug", characters, ...fields } as any);
};
const episode = (number: number, ...names: string[]) =>
  extraction(`e${number}`, "script", names, { season: 1, episode: number, released: `${2000 + number}` });
const season = Array.from({ length: 12 }, (_, number) => episode(2 * number, "MARA", "GUARD"));

const record = fc.oneof(
  {
    weight: 4,
    arbitrary: fc
      .tuple(
        fc.nat(24),
        fc.constantFrom("script", "summary"),
        fc.subarray(["MARA", "Mara Voss", "VOSS", "TOM", "Tom Reed", "GUARD", "the guard"]),
        fc.record({
          series: fc.constantFrom("tug", "tug", null),
          season: fc.constant(1),
          episode: fc.option(fc.nat(24)),
          released: fc.constantFrom(null, "2003", "2011"),
        }),
      )
      .map(([number, kind, names, fields]) => extraction(`e${number}`, kind, names, fields)),
  },
  fc.constantFrom(
    topics.casts.message({ series: "tug", members: [{ name: "Mara Voss" }] } as any),
    topics.corrections.message({ type: "merge", scope: "tug", character: "TOM", into: "MARA" } as any),
    topics.corrections.message({ type: "series", series: "tug", documents: ["e1", "e3"] } as any),
  ),
);
const change = fc
  .tuple(record, fc.nat(3))
  .map(([message, die]): Message => (die ? message : { ...message, value: null }));

function takeAll(archive: Archive, messages: Message[]): ResolvedScope {
  for (const message of messages) archive.apply(message);
  while (archive.takeChanged());
  return archive.resolve("tug");
}

const plain = ({ documents, ...scope }: ResolvedScope) => ({
  ...scope,
  documents: documents.map(({ read: _read, ...document }) => document),
});

test("a series that was resolved after each change is as one that was resolved once", () => {
  fc.assert(
    fc.property(fc.array(change, { minLength: 5, maxLength: 20 }), (changes) => {
      const archive = new Archive();
      takeAll(archive, season);
      changes.forEach((message, index) => {
        const once = takeAll(new Archive(), [...season, ...changes.slice(0, index + 1)]);
        expect(plain(takeAll(archive, [message]))).toEqual(plain(once));
      });
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a new episode leaves the earlier documents as the same objects", () => {
  const archive = new Archive();
  const before = takeAll(archive, season).documents;
  const after = takeAll(archive, [episode(30, "MARA", "GUARD", "TOM")]).documents;
  expect(after.map((document, position) => document === before[position])).toEqual([...season.map(() => true), false]);
});
