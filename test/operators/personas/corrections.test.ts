import { describe, expect, it } from "vitest";
import type { Correction } from "../../../schemas/correction.js";
import { topics } from "../../../schemas/topics.js";
import { add, Stream, WITH_STARTER } from "./stream.js";
import { spokenEpisode } from "./voices.js";

const episode = (number: number, lines = 12) =>
  spokenEpisode(number, { MARA: "captain", PIP: "fool", IVO: "engineer" }, "harbour", lines);

function settled(): Stream {
  const stream = new Stream(WITH_STARTER);
  const elsewhere = spokenEpisode(9, { ANA: "captain", BO: "fool", CY: "engineer" }, "valley", 40);
  stream.send([episode(1), episode(2), episode(3), elsewhere].map(add));
  stream.work();
  return stream;
}

const correct = (correction: Correction) => topics.corrections.message(correction as never);
const undo = (correction: Correction) => topics.corrections.tombstone(correct(correction).key!);
const recordsOf = (stream: Stream, name: string) => [
  stream.character(name),
  ...stream.values(topics.assignments).filter(({ seriesCharacter }) => seriesCharacter === name),
];
const answersOf = (stream: Stream, name: string) =>
  recordsOf(stream, name).map(({ persona, personaName, probability, corrections }) => ({
    persona,
    personaName,
    probability,
    corrections,
  }));

function outlast(stream: Stream): void {
  stream.work();
  stream.send([add({ ...episode(2, 13), revision: "2" })]);
  stream.restart();
  stream.work();
}

describe("an editor's persona for a character", () => {
  const mentor = (stream: Stream): Correction => ({
    type: "persona",
    scope: "harbour",
    character: "MARA",
    persona: stream.profile("Mentor").persona,
  });

  it("reaches the character and every episode in the same turn, and outlasts a refit, a revision and a restart", () => {
    const stream = settled();
    stream.send([correct(mentor(stream))]);
    const marked = Array(4).fill({ personaName: "Mentor", probability: 1, corrections: ["persona"] });
    expect(recordsOf(stream, "MARA")).toMatchObject(marked);
    outlast(stream);
    expect(recordsOf(stream, "MARA")).toMatchObject(marked);
    expect(stream.profile("Mentor").size).toBeGreaterThanOrEqual(3);
  });

  it("is learned from for those who are like them, and for no one else", () => {
    const stream = settled();
    const { persona } = stream.profile("Mentor");
    const shareOf = (name: string) =>
      stream.character(name).mixture.find((share) => share.persona === persona)?.probability ?? 0;
    const [ana, bo] = [shareOf("ANA"), stream.character("BO").mixture];
    stream.send([correct(mentor(stream))]);
    stream.work();
    expect(shareOf("ANA")).toBeGreaterThan(Math.max(0.05, 3 * ana));
    expect(stream.character("BO").mixture).toEqual(bo);
    expect(stream.restart()).toEqual([]);
  });

  it("gives way to the model's own answer when undone, at once for them and after a refit for the others", () => {
    const stream = settled();
    const [mara, ana] = [answersOf(stream, "MARA"), stream.character("ANA").mixture];
    stream.send([correct(mentor(stream))]);
    stream.work();
    stream.send([undo(mentor(stream))]);
    expect(answersOf(stream, "MARA")).toEqual(mara);
    stream.work();
    expect(stream.character("ANA").mixture).toEqual(ana);
  });

  it("is passed over if the model has no such persona", () => {
    const stream = settled();
    expect(stream.send([correct({ type: "persona", scope: "harbour", character: "MARA", persona: 50 })])).toEqual([]);
  });
});

describe("an editor's name for a persona", () => {
  it("reaches its profile and its members in every scope, outlasts a refit, a revision and a restart, and is undone", () => {
    const stream = settled();
    const { persona } = stream.profile("Commander");
    const rename: Correction = { type: "persona-name", persona, name: "Skipper" };
    const expectNamed = (name: string, corrections: string[]) => {
      expect(stream.profile(name)).toMatchObject({ persona, corrections });
      expect([...recordsOf(stream, "MARA"), ...recordsOf(stream, "ANA")]).toMatchObject(
        Array(6).fill({ personaName: name, corrections }),
      );
    };
    stream.send([correct(rename)]);
    stream.work(false);
    expectNamed("Skipper", ["persona-name"]);
    outlast(stream);
    expectNamed("Skipper", ["persona-name"]);
    stream.send([undo(rename)]);
    stream.work(false);
    expectNamed("Commander", []);
  });

  it("goes through a large archive in parts, behind new input", () => {
    const stream = new Stream(WITH_STARTER);
    stream.send(Array.from({ length: 300 }, (_, n) => add(spokenEpisode(n + 1, { MARA: "captain" }, `series ${n}`))));
    const { persona } = stream.values(topics.assignments).find((each) => each.persona !== null)!;
    const names = () =>
      new Set(stream.values(topics.assignments).flatMap((each) => (each.persona === persona ? each.personaName : [])));
    stream.send([correct({ type: "persona-name", persona: persona!, name: "Skipper" })]);
    expect(stream.profile("Skipper").persona).toBe(persona);
    expect(names().size).toBe(2);
    stream.work(false);
    expect(names()).toEqual(new Set(["Skipper"]));
  });
});
