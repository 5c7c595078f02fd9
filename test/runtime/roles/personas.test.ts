import { lastValueFrom } from "rxjs";
import { describe, expect, it, vi } from "vitest";
import type { Log } from "../../../pipelines/log.js";
import { currentValues } from "../../../pipelines/snapshot.js";
import { PersonaScorer } from "../../../runtime/personas/scorer.js";
import { personasRole } from "../../../runtime/roles/personas.js";
import { InputError } from "../../../schemas/errors.js";
import type { Extraction } from "../../../schemas/records.js";
import { topics } from "../../../schemas/topics.js";
import { extraction, plantedFilms } from "../../operators/personas/planted.js";
import { temporaryLog, untilIdle } from "../../support/logs.js";

const SMALL = { personas: 4, topics: 12 };
const OUTPUTS = ["persona-assignments", "persona-characters", "persona-profiles", "models", "status"] as const;

const run = (log: Log, settings = {}) => lastValueFrom(personasRole(untilIdle(log, settings)));
const append = (log: Log, extractions: Extraction[]) =>
  log.append(extractions.map((each) => topics.extractions.message(each)));

const does = (name: string, role: string, words: string) => ({
  name,
  tuples: words.split(" ").map((word) => ({ role, word, sentence: 0, start: 0, end: 1 })),
});

describe("the personas role", () => {
  it("publishes assignments, characters, profiles and exact totals, and a restart changes nothing", async () => {
    const log = temporaryLog();
    const films = plantedFilms(60);
    await append(log, films);
    await run(log, SMALL);

    const assignments = await currentValues(log, topics.assignments);
    const profiles = await currentValues(log, topics.profiles);
    const [status] = await currentValues(log, topics.status);
    expect(assignments).toHaveLength(180);
    expect(await log.count("persona-characters")).toBe(180);
    expect(profiles.reduce((sum, { size }) => sum + size, 0)).toBe(180);
    expect(status!.details).toMatchObject({
      documents: "60",
      appearances: "180",
      tuples: String(films.flatMap(({ characters }) => characters.flatMap(({ tuples }) => tuples)).length),
      countedTuples: String(assignments.reduce((sum, { tuples }) => sum + tuples, 0)),
    });

    const ends = await log.ends(OUTPUTS);
    await append(log, films);
    await run(log);
    expect(await log.ends(OUTPUTS)).toEqual(ends);
  });

  it("gives a first document named personas from the starter, as the scorer does without learning", async () => {
    const log = temporaryLog();
    const first = extraction("first", [
      does("Ilse", "agent", "investigate question suspect arrest deduce interrogate"),
      does("Brandt", "agent", "love marry propose kiss date"),
    ]);
    await append(log, [first]);
    await run(log);

    const [ilse, brandt] = await currentValues(log, topics.assignments);
    const profiles = await currentValues(log, topics.profiles);
    expect(ilse!.persona).not.toBe(brandt!.persona);
    const { agent } = profiles.find(({ persona }) => persona === ilse!.persona)!;
    expect(agent.words.map(({ name }) => name)).toContain("investigate");

    const scorer = new PersonaScorer(await currentValues(log, topics.models));
    expect(scorer.score(first)[0]!.persona).toBe(ilse!.persona);
    expect(scorer.score(first)).toEqual(scorer.score(first));
  });

  it("refuses another shape and leaves the log alone, until it is told to rebuild", async () => {
    const log = temporaryLog();
    await append(log, plantedFilms(20));
    await run(log, { personas: 8, topics: 12 });
    const ends = await log.ends(OUTPUTS);
    const [former] = await currentValues(log, topics.models);

    const refusal = run(log, SMALL);
    await expect(refusal).rejects.toThrow(InputError);
    await expect(refusal).rejects.toThrow(/--personas 8 .* --personas 4 .* --rebuild-personas/);
    expect(await log.ends(OUTPUTS)).toEqual(ends);

    await run(log, { ...SMALL, rebuildPersonas: true });
    const assignments = await currentValues(log, topics.assignments);
    expect(
      assignments.filter(({ persona, modelVersion }) => persona! < 4 && modelVersion > former!.version),
    ).toHaveLength(60);
    expect(await log.count("persona-profiles")).toBe(4);
  });

  it("follows the log while it runs, warns of a bad cast, and ends when told to stop", async () => {
    const log = temporaryLog();
    const stopping = new AbortController();
    const context = { ...untilIdle(log), lifetime: { stopping: stopping.signal } };
    const warn = vi.spyOn(context.logger, "warn");
    const ended = lastValueFrom(personasRole(context));

    await log.append([{ topic: "casts", key: "harbour", value: Buffer.from("{") }]);
    await append(log, plantedFilms(1));
    await expect.poll(() => log.count("persona-assignments"), { timeout: 60_000 }).toBe(3);
    await log.append([topics.extractions.tombstone(topics.extractions.key(plantedFilms(1)[0]!)!)]);
    await expect.poll(() => log.count("persona-assignments"), { timeout: 60_000 }).toBe(0);
    stopping.abort();
    await ended;
    expect(warn).toHaveBeenCalledWith(expect.stringMatching(/cast of harbour .* neither Avro/));
  });
});
