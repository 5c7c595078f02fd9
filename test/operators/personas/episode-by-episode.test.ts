import fc from "fast-check";
import { expect, it, vi } from "vitest";
import { PersonaClassifier } from "../../../operators/personas/story/persona-classifier.js";
import { topics } from "../../../schemas/topics.js";
import { record } from "../../support/records.js";
import { extraction } from "./planted.js";
import { add, remove, Stream, WITH_STARTER } from "./stream.js";
import { described, spokenEpisode, type Voice } from "./voices.js";

const castOf = (number: number): Record<string, Voice> => ({
  MARA: number > 14 ? "tyrant" : "captain",
  PIP: "fool",
  ...(number % 3 === 0 && { IVO: "engineer" }),
  ...(number % 7 === 0 && { SKIPPER: "captain" }),
});
const episode = (number: number, cast = castOf(number)) => add(spokenEpisode(number, cast, "harbour", 6));
const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const cast = (aliases: string[]) =>
  topics.casts.message(record(topics.casts, { series: "harbour", members: [{ name: "IVO", aliases }] }));

const edits = fc.oneof(
  fc.integer({ min: 1, max: 32 }).map((number) => episode(number)),
  fc.integer({ min: 16, max: 26 }).map((number) => episode(number, { MARA: "fool", IVO: "tyrant" })),
  fc.integer({ min: 1, max: 26 }).map((number) => remove(`harbour-${number}`, "script")),
  fc.constantFrom([], ["SKIPPER"], ["CHIEF"]).map(cast),
);

it("leaves nothing for a restart to mend, whatever is added, revised, removed or renamed in a series in hand", () => {
  fc.assert(
    fc.property(fc.array(edits, { minLength: 3, maxLength: 8 }), (messages) => {
      const stream = new Stream(WITH_STARTER);
      stream.send(range(1, 18).map((number) => episode(number)));
      for (const message of [...range(19, 24).map((number) => episode(number)), ...messages]) stream.send([message]);
      expect(stream.restart().map(({ topic, key }) => `${topic} ${key}`)).toEqual([]);
    }),
    { seed: 1, numRuns: 8 },
  );
});

it("estimates no more for a new episode in a long series than in a short one", () => {
  const estimatesAfter = (length: number) => {
    const stream = new Stream(WITH_STARTER);
    const regulars = { MARA: "captain", PIP: "fool" } as const;
    stream.send(range(1, length).map((number) => episode(number, regulars)));
    const posterior = vi.spyOn(PersonaClassifier.prototype, "posterior");
    stream.send([episode(length + 1, regulars)]);
    expect(stream.character("MARA").appearances).toBe(length + 1);
    const { length: estimates } = posterior.mock.calls;
    posterior.mockRestore();
    return estimates;
  };
  expect(estimatesAfter(639)).toBeLessThan(1.2 * estimatesAfter(63));
});

it("keeps a regular's totals and quotations true when an early episode of many changes", () => {
  const stream = new Stream(WITH_STARTER);
  const summary = (number: number) =>
    add(extraction(`harbour-${number}`, [described("PIP", "eat joke fall")], { series: "harbour", episode: number }));
  // The 64th episode's script and summary fall in two chunks.
  stream.send([...range(1, 140).map((number) => episode(number, { PIP: "fool" })), summary(64)]);
  stream.send([episode(3, { PIP: "tyrant" })]);
  stream.send([episode(141, { PIP: "fool" })]);
  const held = stream.character("PIP");
  expect(held).toMatchObject({ appearances: 141, mentions: 0, tuples: 3 });
  stream.restart();
  expect(stream.character("PIP")).toEqual(held);
});
