import { expect, it } from "vitest";
import { fromChunks } from "../../../operators/personas/sampler/stored-model.js";
import { topics } from "../../../schemas/topics.js";
import { extraction, plantedFilms } from "./planted.js";
import { add, SETTINGS, Stream, WITH_STARTER } from "./stream.js";
import { described } from "./voices.js";

/** What a stream has published, as format 1 would have it, and with each persona under another id. */
const asFormat1 = (stream: Stream, idOf = (persona: number) => persona) => [
  ...stream.values(topics.extractions).map(add),
  ...stream.values(topics.status).map((status) => topics.status.message(status)),
  ...stream.values(topics.models).map((chunk) => topics.models.message({ ...chunk, format: 1 })),
  ...stream.values(topics.assignments).map((each) =>
    topics.assignments.message({
      ...each,
      persona: idOf(each.persona!),
      personaName: null,
      byTuples: [],
      traits: {},
    }),
  ),
];

it("replaces a starter of format 1, whose ids go to the named personas that have their members", () => {
  const former = new Stream(WITH_STARTER);
  const cast = [
    described("Ana", "investigate question arrest suspect deduce"),
    described("Bo", "love kiss propose marry fall"),
  ];
  former.send([add(extraction("1", cast))]);
  const ids = new Map([
    [former.character("Ana").persona, 49],
    [former.character("Bo").persona, 3],
  ]);

  const stream = new Stream(
    WITH_STARTER,
    asFormat1(former, (persona) => ids.get(persona)!),
  );
  stream.work();
  expect(stream.values(topics.assignments)).toMatchObject([
    { persona: 49, personaName: "Investigator" },
    { persona: 3, personaName: "Romantic" },
  ]);
  expect(stream.values(topics.profiles)).toHaveLength(40);
  expect(stream.profile("Investigator").agent.words.map(({ name }) => name)).toContain("investigate");
  expect(stream.restart()).toEqual([]);
});

it("refits a model of format 1 that was learned from nothing, and keeps its ids", () => {
  const former = new Stream();
  former.send(plantedFilms(100).map(add));
  former.work();
  const stream = new Stream(SETTINGS, asFormat1(former));
  stream.work();
  expect(fromChunks(stream.values(topics.models))).toMatchObject({ format: 2, firstVersion: 1 });
  for (const kind of ["sailor", "healer", "thief", "scholar"])
    expect(stream.personaOf(kind)).toBe(former.personaOf(kind));
});

it("learns afresh when only some of a model's chunks were stored", () => {
  const former = new Stream(WITH_STARTER);
  const stream = new Stream(
    WITH_STARTER,
    former
      .values(topics.models)
      .slice(-1)
      .map((chunk) => topics.models.message(chunk)),
  );
  expect(fromChunks(stream.values(topics.models))).toBeDefined();
});
