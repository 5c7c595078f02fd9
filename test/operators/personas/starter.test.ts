import { describe, expect, it } from "vitest";
import { describePersonas } from "../../../operators/personas/outputs/describe.js";
import { namePersonas } from "../../../operators/personas/outputs/names.js";
import { featuresOf } from "../../../operators/personas/sampler/bags.js";
import { Sampler } from "../../../operators/personas/sampler/sampler.js";
import { loadKernel } from "../../../runtime/package-files.js";
import { loadEncoder, loadStarter } from "../../../runtime/personas/shipped.js";

const starter = loadStarter();
const { weights } = loadEncoder();
const names = starter.personaNames!;

describe("the shipped starter", () => {
  it("has the encoder's personas, with labels that begin differently and hold no kin, light or sexual word", () => {
    expect(names.filter(Boolean)).toEqual(weights.personas.map(({ name }) => name));
    const labels = describePersonas(starter).flatMap(({ persona, label }) => (names[persona] ? [label] : []));
    expect(new Set(labels.map((label) => label.split(",")[0])).size).toBe(weights.personas.length);
    expect(
      labels.filter((label) => /\b(spouse|parent|person|tell|ask|go|have|baby|rape|persona)\b/.test(label)),
    ).toEqual([]);
  });

  it("knows no gender", () => {
    const terms = [
      ...starter.features,
      ...starter.usage.names,
      ...weights.speech.terms,
      ...weights.plot.terms,
      ...weights.context.terms,
    ];
    expect(
      terms.filter((term) =>
        /^gender:|^(attribute:|reply:|near:)?(wife|husband|mother|father|girl|boy|she|he)$/.test(term),
      ),
    ).toEqual([]);
  });

  it("judges a first script by its rare verbs, and takes its common ones for talk", () => {
    const sampler = new Sampler(loadKernel("personas"), { shape: starter.shape, seed: 1, starter });
    const words = "investigate interrogate deduce suspect question want go tell get come".split(" ");
    const tuples = words.map((word) => ({ role: "agent" as const, word, sentence: 0 }));
    const block = sampler.store({
      inScript: true,
      bags: [{ tuples, features: featuresOf([], { gender: null, age: null }) }],
    });
    const [likeliest] = sampler.weigh(block, ({ probabilities }) => probabilities.indexOf(Math.max(...probabilities)));
    expect(names[likeliest!]).toBe("Investigator");
  });

  it("takes its name from a persona that an archive has taught other words, and from no other", () => {
    const [drifted, { personas }] = [names.indexOf("Warrior"), starter.shape];
    const counts = new Float32Array(starter.usage.counts.length + personas);
    counts.set(starter.usage.counts);
    counts[starter.usage.counts.length + drifted] = 100_000;
    const model = { ...starter, usage: { names: [...starter.usage.names, "agent:pollinate"], counts } };
    const named = namePersonas(model, starter, weights.personas).map(({ name }) => name);
    expect(named).toEqual(names.with(drifted, null));
  });
});
