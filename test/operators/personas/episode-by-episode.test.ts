import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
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

describe("a series too long for one turn", () => {
  const crew = { MARA: "captain", PIP: "fool", IVO: "engineer", VEX: "tyrant" } as const;
  const episodes = range(1, 150).map((number) => episode(number, crew));
  const afterOneTurn = () => true;

  it("has its new episode and its characters answered first, when it must be read from the store", () => {
    const stream = new Stream(WITH_STARTER);
    stream.send(episodes);
    stream.resume().send([episode(151, crew)], afterOneTurn);
    expect(stream.values(topics.assignments).filter(({ episode }) => episode === 151)).toHaveLength(4);
    expect(stream.character("MARA").appearances).toBe(151);
  });

  it("is finished by the next start, when a crash falls between its parts", () => {
    const stream = new Stream(WITH_STARTER);
    stream.send(episodes, afterOneTurn);
    expect(stream.values(topics.assignments)).toHaveLength(400);
    stream.resume().send([]);
    expect(stream.values(topics.assignments)).toHaveLength(600);
  });

  it("takes input in the middle of its review, which then publishes nothing outdated", () => {
    const stream = new Stream(WITH_STARTER);
    const correction = { type: "persona", scope: "harbour", character: "VEX", persona: 3 };
    stream.send([...episodes, topics.corrections.message(record(topics.corrections, correction))]);
    while (!stream.work(true, 1).some(({ topic }) => topic === "models"));
    stream.work(true, 2);
    stream.send([remove("harbour-150", "script"), remove("harbour-1", "script")]);
    expect(stream.work().filter(({ topic }) => topic === "metrics")).not.toEqual([]);
    expect(stream.values(topics.assignments)).toHaveLength(4 * 148);
    expect(stream.character("MARA").appearances).toBe(148);
    expect(stream.restart().filter(({ topic }) => topic !== "status")).toEqual([]);
  });
});
