import { describe, expect, it } from "vitest";
import { agreement, type Labelled } from "../../../operators/personas/fitting/agreement.js";
import { BatchFit, type FitPlan } from "../../../operators/personas/fitting/batch-fit.js";
import { MODEL_NAMES } from "../../../operators/personas/sampler/model.js";
import { PERSONA } from "../../../operators/personas/sampler/blocks.js";
import { loadKernel } from "../../../runtime/package-files.js";
import type { Assignment, Extraction } from "../../../schemas/records.js";
import { extraction, KINDS, plantedCharacter, plantedFilms, randomFrom } from "./planted.js";

const kernel = loadKernel("personas");
const PLAN: FitPlan = {
  shape: { model: "regression", personas: 4, topics: 16 },
  preset: "default",
  seed: 1,
  sweeps: 30,
};

const fit = (films: Extraction[], plan: Partial<FitPlan> = {}) =>
  new BatchFit(kernel, films, { ...PLAN, ...plan }).run();
const byKind = (assignments: Assignment[]) =>
  assignments.map((each): Labelled => [each.character.split(" ")[0]!, each.persona!]);

describe("a batch fit", () => {
  const films = plantedFilms(200);

  it.each(MODEL_NAMES)("recovers planted personas with the %s model", (model) => {
    expect(agreement(byKind(fit(films, { shape: { ...PLAN.shape, model } })), 20).ami).toBeGreaterThan(0.95);
  });

  it("is reproduced exactly by its seed", () => {
    expect(fit(films)).toEqual(fit(films));
    expect(fit(films, { seed: 2 })).not.toEqual(fit(films));
  });

  it("puts a character of 100 tuples with its own kind from every start, where Gibbs steps alone leave it stuck", () => {
    const long = extraction("epic", [plantedCharacter("thief long", "thief", 100, randomFrom(7))]);
    const batch = new BatchFit(kernel, [long, ...films], { ...PLAN, preset: "paper" });
    const thieves = batch.run().find(({ character }) => character === "thief 0")!.persona;
    const { blocks, kernel: instance, counted } = batch.sampler;
    const [block] = counted;
    const endsFrom = (jumpRate: number) =>
      [0, 1, 2, 3].map((start) => {
        instance.call.countDocument(block!, -1);
        instance.ints[blocks.read(block!)[0]!.address / 4 + PERSONA] = start;
        instance.call.drawDocument(block!, true);
        for (let sweep = 0; sweep < 3; sweep++) instance.call.resample(block!, jumpRate, false);
        return blocks.personas(block!)[0];
      });
    expect(endsFrom(1)).toEqual([thieves, thieves, thieves, thieves]);
    expect(new Set(endsFrom(0)).size).toBeGreaterThan(1);
  });

  describe("of a corpus in which every healer is a woman of 70", () => {
    const random = randomFrom(3);
    const cast = (kind: string) => ({
      ...plantedCharacter(kind, kind, 12, random),
      ...(kind === "healer" ? { gender: "F", age: 70 } : { gender: "M", age: 30 }),
    });
    const known = Array.from({ length: 100 }, (_, film) => extraction(`known-${film}`, KINDS.map(cast)));
    const tuples = [1, 2, 3].map((word) => ({ role: "agent", word: `unheard${word}`, sentence: 0, start: 0, end: 1 }));
    const vague = [{ name: "woman", gender: "female" }, { name: "elder", age: 72 }, { name: "anyone" }].map((each) =>
      extraction(each.name, [{ ...each, tuples }]),
    );
    const shareOfHealers = (name: string, plan: Partial<FitPlan> = {}) => {
      const assignments = fit([...known, vague.find(({ document }) => document === name)!], plan);
      const named = (wanted: string) => assignments.find(({ character }) => character === wanted)!;
      return named(name).byTuples.find(({ persona }) => persona === named("healer").persona)?.probability ?? 0;
    };

    it("learns what metadata predicts, and copes where it is missing", () => {
      expect(shareOfHealers("elder")).toBeGreaterThan(0.8);
      expect(shareOfHealers("anyone")).toBeLessThan(0.6);
    });

    it("goes by gender only in the paper's preset", () => {
      expect(shareOfHealers("woman")).toBeLessThan(0.6);
      expect(shareOfHealers("woman", { preset: "paper" })).toBeGreaterThan(0.7);
    });
  });

  it("names the tuple most at odds with a persona, and gives no persona on too little text", () => {
    const sailor = plantedCharacter("odd sailor", "sailor", 30, randomFrom(5));
    sailor.tuples.push({ role: "agent", word: "thief-agent-1", sentence: 77, start: 0, end: 1 });
    const [odd, quiet] = fit([
      extraction("odd", [sailor, plantedCharacter("quiet", "thief", 2, randomFrom(5))]),
      ...films,
    ]);
    expect(odd!.atOdds[0]).toMatchObject({ role: "agent", word: "thief-agent-1", sentence: 77 });
    expect(quiet).toMatchObject({ persona: null, probability: 0, tuples: 0 });
  });

  it("averages samples into probabilities on a long schedule", () => {
    const assignments = fit(films.slice(0, 60), { sweeps: 440 });
    expect(assignments.every(({ probability }) => probability > 0.25 && probability <= 1)).toBe(true);
    expect(agreement(byKind(assignments), 20).ami).toBeGreaterThan(0.9);
  });
});
