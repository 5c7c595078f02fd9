import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { featuresOf } from "../../../operators/personas/sampler/bags.js";
import { describePersonas } from "../../../operators/personas/outputs/describe.js";
import { total } from "../../../operators/personas/sampler/model.js";
import { Sampler } from "../../../operators/personas/sampler/sampler.js";
import { decodeModel } from "../../../operators/personas/sampler/stored-model.js";
import { loadKernel, packageFile } from "../../../runtime/package-files.js";

const starter = decodeModel(readFileSync(packageFile("models/personas/starter.bin")));

/** Of a woman who does these things in a document that has no genres. */
function posteriorOf(words: string[], inScript = false): number[] {
  const sampler = new Sampler(loadKernel("personas"), { shape: starter.shape, seed: 1, starter });
  const tuples = words.map((word) => ({ role: "agent" as const, word, sentence: 0 }));
  const block = sampler.store({ inScript, bags: [{ tuples, features: featuresOf([], { gender: "F", age: null }) }] });
  return sampler.weigh(block, ({ posterior }) => [...posterior])[0]!;
}

const totalVariation = (one: number[], other: number[]) =>
  one.reduce((sum, share, persona) => sum + Math.abs(share - other[persona]!) / 2, 0);

describe("the shipped starter", () => {
  const profiles = describePersonas(starter);

  it("has labels that begin differently and hold no kin, light or sexual word", () => {
    const labels = profiles.map(({ label }) => label);
    expect(new Set(labels.map((label) => label.split(",")[0])).size).toBe(starter.shape.personas);
    expect(
      labels.filter((label) => /\b(wife|daughter|father|man|tell|ask|go|have|baby|rape|persona)\b/.test(label)),
    ).toEqual([]);
  });

  it("expects the average film's personas where genres are unknown", () => {
    const { personas } = starter.shape;
    const row = starter.usage.names.indexOf("gender:F");
    const women = starter.usage.counts.subarray(row * personas, (row + 1) * personas);
    expect(
      totalVariation(
        posteriorOf([]),
        Array.from(women, (count) => count / total(women)),
      ),
    ).toBeLessThan(0.2);
  });

  it("judges a first script by its rare verbs, and takes its common ones for talk", () => {
    const posterior = posteriorOf(
      "investigate interrogate deduce suspect question want go tell get come".split(" "),
      true,
    );
    const { agent } = profiles[posterior.indexOf(Math.max(...posterior))]!;
    expect(agent.words.map(({ name }) => name)).toContain("investigate");
  });
});
