import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { agreement, type Labelled } from "../../../operators/personas/fitting/agreement.js";
import { topics } from "../../../schemas/topics.js";
import { record } from "../../support/records.js";
import { extraction, plantedCharacter, plantedFilms, randomFrom } from "./planted.js";
import { add, remove, SETTINGS, Stream, WITH_STARTER } from "./stream.js";

function settled(films = plantedFilms(100)): Stream {
  const stream = new Stream();
  stream.send(films.map(add));
  stream.work();
  return stream;
}

const episode = (number: number, cast: Record<string, string>) =>
  extraction(
    `harbour-${number}`,
    Object.entries(cast).map(([name, kind]) => plantedCharacter(name, kind, 20, randomFrom(number))),
    { series: "harbour", episode: number },
  );

describe("the learner", () => {
  it("learns planted personas from nothing though one kind comes first, and keeps their ids through a refit", () => {
    const sailors = Array.from({ length: 30 }, (_, film) =>
      extraction(`sea-${film}`, [plantedCharacter("sailor 0", "sailor", 15, randomFrom(film + 1))]),
    );
    const stream = settled(sailors);
    stream.send(plantedFilms(100).map(add));
    stream.work();
    const ids = ["sailor", "healer", "thief", "scholar"].map((kind) => stream.personaOf(kind));
    stream.send(plantedFilms(100, 2).map(add));
    stream.work();

    const labelled = stream
      .values(topics.assignments)
      .map((each): Labelled => [each.character.split(" ")[0]!, each.persona!]);
    expect(agreement(labelled, 20).ami).toBeGreaterThan(0.95);
    expect(["sailor", "healer", "thief", "scholar"].map((kind) => stream.personaOf(kind))).toEqual(ids);
  });

  it("assigns a new document at once, republishes no old one, and then goes quiet", () => {
    const stream = settled();
    stream.restart();
    const sent = stream
      .send([add(episode(1, { Mara: "healer" }))])
      .filter(({ topic }) => topic === "persona-assignments");
    expect(sent.map(({ value }) => topics.assignments.codec.decode(value!))).toMatchObject([
      { character: "Mara", persona: stream.personaOf("healer") },
    ]);
    expect(new Set(stream.work().map(({ topic }) => topic))).toEqual(new Set(["persona-profiles"]));
    expect(stream.work()).toEqual([]);
  });

  it("stores each model before any assignment cites it", () => {
    const stream = new Stream();
    let stored = 1;
    for (const { topic, value } of [...stream.send(plantedFilms(30).map(add)), ...stream.work()]) {
      if (topic === "models" && value) stored = topics.models.codec.decode(value).version;
      if (topic === "persona-assignments") expect(topics.assignments.codec.decode(value!).modelVersion).toBe(stored);
    }
    expect(stored).toBe(2);
  });

  it("rests after settling for as long as its budget demands", () => {
    const stream = settled();
    const version = () => stream.values(topics.status)[0]!.modelVersion;
    stream.send(plantedFilms(50, 2).map(add));
    stream.work(false);
    expect(version()).toBe(2);
    stream.time += 60_000;
    stream.work(false);
    expect(version()).toBe(3);
  });

  it("describes a persona by its own words, members and exemplars", () => {
    const stream = settled();
    const profile = stream.values(topics.profiles).find(({ persona }) => persona === stream.personaOf("thief"))!;
    expect(profile.label).toMatch(/^thief-agent-\d+, thief-agent-\d+, thief-agent-\d+$/);
    expect(profile.agent.topics[0]!.label).toMatch(/^thief-/);
    expect(profile.size).toBe(
      stream.values(topics.assignments).filter(({ persona }) => persona === profile.persona).length,
    );
    expect(profile.exemplars.map(({ character }) => character.split(" ")[0])).toEqual(Array(5).fill("thief"));
  });

  it("reports a lasting change of persona in timeline order, and not one stray episode", () => {
    const stream = settled();
    const episodes = Array.from({ length: 12 }, (_, index) =>
      episode(index + 1, { Mara: index < 6 ? "healer" : "thief", Tobin: index === 11 ? "thief" : "sailor" }),
    );
    stream.send(episodes.reverse().map(add));
    const [mara, tobin] = stream.values(topics.characters).filter(({ series }) => series === "harbour");
    const shift = { document: "harbour-7", from: stream.personaOf("healer"), to: stream.personaOf("thief") };
    expect(mara).toMatchObject({
      character: "Mara",
      persona: shift.to,
      appearances: 12,
      lastShift: shift,
      shifts: [shift],
    });
    expect(tobin).toMatchObject({ character: "Tobin", persona: stream.personaOf("sailor"), lastShift: null });
  });

  it.each(["running", "down"])("applies a cast that came while it was %s to the episodes already stored", (state) => {
    const stream = settled();
    stream.send([add(episode(1, { Mara: "healer" })), add(episode(2, { Skipper: "healer" }))]);
    const members = [{ name: "Mara", aliases: ["Skipper"], gender: "F", age: 41 }];
    const cast = [topics.casts.message(record(topics.casts, { series: "harbour", members }))];
    if (state === "running") stream.send(cast);
    else stream.restart(cast);

    expect(stream.values(topics.characters).filter(({ series }) => series === "harbour")).toMatchObject([
      { character: "Mara", appearances: 2, mergedInto: null },
      { character: "Skipper", appearances: 0, mergedInto: "Mara" },
    ]);
    expect(stream.restart()).toEqual([]);
    stream.send([remove("harbour-1"), remove("harbour-2")]);
    expect(stream.values(topics.characters).filter(({ series }) => series === "harbour")).toEqual([]);
  });

  it("refuses a stored model of a newer format by name", () => {
    const stream = new Stream();
    const newer = { ...stream.values(topics.models)[0]!, format: 3 };
    expect(() => stream.restart([topics.models.message(newer)])).toThrow(/has format 3/);
  });

  it("counts each document's last revision exactly once, through any revisions, removals and crashes", () => {
    const change = fc.record({ id: fc.nat(5), revision: fc.nat(3), series: fc.constantFrom(null, "harbour") });
    const step = fc.record({ changes: fc.array(change, { maxLength: 4 }), down: fc.boolean(), slices: fc.nat(12) });
    const check = (steps: Array<typeof step extends fc.Arbitrary<infer Step> ? Step : never>) => {
      const stream = new Stream();
      for (const { changes, down, slices } of steps) {
        const inputs = changes.map(({ id, revision, series }) => {
          const names = ["Ana", "Bo", "Cy"].slice(revision - 1);
          const cast = names.map((name, place) => plantedCharacter(name, "thief", 2 + 5 * place, randomFrom(revision)));
          return revision === 0
            ? remove(`d${id}`)
            : add(extraction(`d${id}`, cast, { revision: `${revision} ${series}`, series }));
        });
        if (down) stream.restart(inputs);
        else stream.send(inputs);
        stream.work(true, slices);
      }
      stream.work();

      const extractions = stream.values(topics.extractions);
      const assignments = stream.values(topics.assignments);
      const wanted = extractions.flatMap(({ document, revision, characters }) =>
        characters.map(({ name }) => `${document} ${revision} ${name}`),
      );
      const sum = (counts: number[]) => counts.reduce((total, count) => total + count, 0);
      expect(
        assignments.map(({ document, revision, character }) => `${document} ${revision} ${character}`).sort(),
      ).toEqual(wanted.sort());
      expect(sum(stream.values(topics.characters).map(({ appearances }) => appearances))).toBe(wanted.length);
      expect(sum(stream.values(topics.profiles).map(({ size }) => size))).toBe(
        assignments.filter(({ persona }) => persona !== null).length,
      );
      expect(stream.values(topics.status)[0]!.details).toMatchObject({
        documents: String(extractions.length),
        appearances: String(wanted.length),
        countedTuples: String(sum(assignments.map(({ tuples }) => tuples))),
      });
      expect([...stream.restart(), ...stream.work()]).toEqual([]);
    };
    fc.assert(fc.property(fc.array(step, { maxLength: 6 }), check), { seed: 1, numRuns: 40 });
  });
});

it("makes nothing of a long run of scripts whose tuples are mere talk, and loses no persona's name to them", () => {
  const talk = "have know get want leave see say think enter need like hear look hope sit scan check".split(" ");
  const random = randomFrom(1);
  const speaker = (name: number) => ({
    name: `speaker ${name}`,
    textGender: "M",
    tuples: Array.from({ length: 25 }, () => ({
      role: "agent",
      word: talk[random(17)],
      sentence: 0,
      start: 0,
      end: 1,
    })),
  });
  const stream = new Stream(WITH_STARTER);
  const scripts = Array.from({ length: 100 }, (_, n) =>
    extraction(`${n}`, [1, 2, 3, 4, 5].map(speaker), { kind: "script" }),
  );
  stream.send(scripts.map(add));
  stream.work();
  const assignments = stream.values(topics.assignments);
  expect(assignments).toHaveLength(500);
  expect(assignments.filter(({ persona }) => persona !== null)).toEqual([]);
  expect(stream.values(topics.profiles).filter(({ name }) => name !== null)).toHaveLength(40);
});

it("has a profile for every persona by the time of its first assignments", () => {
  const stream = new Stream(WITH_STARTER);
  stream.send(plantedFilms(1).map(add));
  expect(stream.values(topics.assignments)).toHaveLength(3);
  expect(stream.values(topics.profiles)).toHaveLength(40);
});

it("publishes a long backlog in parts, and finishes a rebuild that was cut off between them", () => {
  const stream = new Stream();
  stream.restart(plantedFilms(600).map(add), () => stream.values(topics.assignments).length > 0);
  expect(stream.values(topics.assignments)).toHaveLength(300);
  stream.send([]);
  expect(stream.values(topics.assignments)).toHaveLength(1800);

  stream.settings = { ...SETTINGS, personas: 2, rebuildPersonas: true };
  const outdated = () => stream.values(topics.assignments).filter(({ modelVersion }) => modelVersion < 2);
  stream.restart([], () => outdated().length < 1800);
  expect(outdated()).toHaveLength(1500);
  stream.restart();
  expect(outdated()).toEqual([]);
});
