import { describe, expect, it } from "vitest";
import { dot } from "../../../operators/numbers.js";
import { topics } from "../../../schemas/topics.js";
import { extraction } from "./planted.js";
import { add, remove, Stream, WITH_STARTER } from "./stream.js";
import { described, spokenEpisode, type Voice } from "./voices.js";

const CREW: Record<string, Voice> = { MARA: "captain", PIP: "fool", GREER: "tyrant", IVO: "engineer" };
const episodes = (first: number, last: number, cast = CREW, series?: string) =>
  Array.from({ length: last - first + 1 }, (_, index) => add(spokenEpisode(first + index, cast, series)));

function streamOf(inputs = episodes(1, 8)): Stream {
  const stream = new Stream(WITH_STARTER);
  stream.send(inputs);
  return stream;
}

describe("a series' regulars", () => {
  const stream = streamOf();

  it("get named personas from how they speak, with no tuple at all", () => {
    expect(Object.keys(CREW).map((name) => stream.character(name).personaName)).toEqual([
      "Commander",
      "Goofball",
      "Tyrant",
      "Expert",
    ]);
    expect(stream.profile("Commander")).toMatchObject({ persona: stream.character("MARA").persona });
  });

  it("have traits, each borne out by their own lines", () => {
    const [greer, pip] = [stream.character("GREER"), stream.character("PIP")];
    expect(greer.traits.villainous).toBeGreaterThan(0.4);
    expect(pip.traits.playful).toBeGreaterThan(0.4);
    expect(stream.character("IVO").traits.logical).toBeGreaterThan(0.4);
    const lines = stream.values(topics.extractions).flatMap(({ turns }) => turns);
    const quotes = greer.traitEvidence.filter(({ trait }) => trait === "villainous");
    expect(quotes).not.toEqual([]);
    expect(new Set(quotes.map(({ text }) => text)).size).toBe(quotes.length);
    for (const { text } of quotes) expect(lines.find((line) => line.text === text)!.speaker).toBe("GREER");
  });

  it("are nearest to those who speak like them in another series", () => {
    const cast: Record<string, Voice> = { ANA: "fool", BO: "engineer", CY: "tyrant" };
    const both = streamOf([...episodes(1, 8), ...episodes(11, 14, cast, "valley")]);
    const nearest = (name: string) =>
      Object.keys(CREW).toSorted(
        (one, other) =>
          dot(both.character(name).vector, both.character(other).vector) -
          dot(both.character(name).vector, both.character(one).vector),
      )[0];
    expect(Object.keys(cast).map(nearest)).toEqual(["PIP", "IVO", "GREER"]);
  });

  it("get the same answer whatever the order in which episodes arrive, and again once one is taken back", () => {
    const other = new Stream(WITH_STARTER);
    for (const episode of episodes(1, 9).reverse()) other.send([episode]);
    other.send([remove("harbour-9", "script")]);
    for (const name of Object.keys(CREW)) expect(other.character(name)).toEqual(stream.character(name));
  });

  it("leave someone who says next to nothing with no persona, traits or vector", () => {
    const [walkOn] = streamOf([add(spokenEpisode(1, { PORTER: "fool" }, "harbour", 2))]).values(topics.characters);
    expect(walkOn).toMatchObject({ persona: null, personaName: null, probability: 0, traits: {}, vector: [] });
  });
});

describe("a regular who changes", () => {
  const turned = { ...CREW, PIP: "tyrant" as const };
  const stream = streamOf([...episodes(1, 10), ...episodes(11, 20, turned)]);
  const timeline = () => stream.values(topics.assignments).filter(({ character }) => character === "PIP");

  it("has one shift, where the timeline and the traits show it", () => {
    const [from, to] = [stream.profile("Goofball").persona, stream.profile("Tyrant").persona];
    expect(stream.character("PIP")).toMatchObject({ persona: to, shifts: [{ document: "harbour-11", from, to }] });
    expect(timeline().map(({ persona }) => persona)).toEqual([...Array(10).fill(from), ...Array(10).fill(to)]);
    expect(timeline()[19]!.traits.villainous! - timeline()[0]!.traits.villainous!).toBeGreaterThan(0.5);
    expect(stream.character("MARA").shifts).toEqual([]);
  });

  it("keeps that past through further episodes, one stray one, and a refit", () => {
    const [past, { shifts }] = [timeline().slice(0, 10), stream.character("PIP")];
    for (const episode of [...episodes(21, 21), ...episodes(22, 40, turned)]) stream.send([episode]);
    stream.work();
    expect(timeline().slice(0, 10)).toEqual(past);
    expect(stream.character("PIP").shifts).toEqual(shifts);
  });
});

describe("a summary's characters", () => {
  const film = (id: string, name: string, tuples: string, fields = {}) =>
    add(extraction(id, [described(name, tuples, fields)]));

  it("get one answer whatever their gender and the gender of the nouns for them", () => {
    const deeds = "investigate question arrest suspect";
    const stream = streamOf([
      film("1", "Ana", `${deeds} attribute:wife attribute:mother`, { gender: "F" }),
      film("2", "Bo", `${deeds} attribute:husband attribute:father`, { gender: "M" }),
    ]);
    const [ana, bo] = [stream.character("Ana"), stream.character("Bo")];
    expect(ana.personaName).toBe("Investigator");
    expect([bo.persona, bo.traits, bo.vector]).toEqual([ana.persona, ana.traits, ana.vector]);
  });

  it("are a Romantic for loving, and not for being loved", () => {
    const stream = streamOf([
      film("1", "Ana", "fall love propose elope"),
      film("2", "Bo", "patient:love patient:woo patient:marry attribute:girlfriend attribute:beautiful"),
    ]);
    expect(stream.character("Ana").personaName).toBe("Romantic");
    expect(stream.character("Bo").personaName).not.toBe("Romantic");
  });

  it("are known by the other words of their sentences too, whichever pronouns those have", () => {
    const told = (id: string, name: string, sentence: string) =>
      add(extraction(id, [described(name, "take make get find give")], { sentences: [sentence] }));
    const stream = streamOf([
      told("1", "Ana", "Ana takes her songs to the band, and the concert makes her a star of the stage."),
      told("2", "Bo", "Bo takes his songs to the band, and the concert makes him a star of the stage."),
      told("3", "Cy", "Cy takes the case, and the investigation of the clues makes a suspect of each witness."),
    ]);
    expect(["Ana", "Cy"].map((name) => stream.character(name).mixture[0]!.persona)).toEqual(
      ["Artist", "Investigator"].map((name) => stream.profile(name).persona),
    );
    expect(stream.character("Bo").vector).toEqual(stream.character("Ana").vector);
  });

  it("have no clear persona when all that they do is come and go, and the candidates are listed", () => {
    const stream = streamOf([
      add(extraction("1", [described("Ana", "go see tell leave"), described("Bo", "arrive say go")])),
    ]);
    expect(stream.character("Bo")).toMatchObject({ persona: null, personaName: null, probability: 0 });
    expect(stream.character("Bo").mixture.length).toBeGreaterThan(3);
  });

  it("have none under a model that has learned nothing", () => {
    const stream = new Stream({ ...WITH_STARTER, starter: false });
    stream.send([film("1", "Ana", "investigate question arrest suspect")]);
    expect(stream.character("Ana").persona).toBeNull();
  });
});
