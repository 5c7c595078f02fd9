import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Bags } from "../../../operators/personas/sampler/bags.js";
import { isInScript, PERSONA, roleOf, wordOf } from "../../../operators/personas/sampler/blocks.js";
import { DIALOGUE_SHARE } from "../../../operators/personas/sampler/kernel-instance.js";
import { MODEL_NAMES, ROLES, type Shape, topicCounts } from "../../../operators/personas/sampler/model.js";
import { Sampler } from "../../../operators/personas/sampler/sampler.js";
import { snapshotOf } from "../../../operators/personas/sampler/snapshot.js";
import { loadKernel } from "../../../runtime/package-files.js";

const kernel = loadKernel("personas");
const DIALOGUE = 255;

const bag = (text: string, ...features: string[]) => ({
  features,
  tuples: text.split(" ").map((pair) => ({ role: ROLES[Number(pair[0])]!, word: pair.slice(1), sentence: 0 })),
});

/** Counts by name, which give a draw its probability under a Dirichlet prior and then take it in. */
function urns() {
  const counts = new Map<string, number>();
  const take = (name: string) => counts.set(name, (counts.get(name) ?? 0) + 1).get(name)! - 1;
  return (urn: string, ball: number, prior: number, kinds: number) =>
    (take(`${urn}/${ball}`) + prior) / (take(urn) + kinds * prior);
}

describe.each(MODEL_NAMES)("on a corpus small enough to enumerate, the %s model", (model) => {
  const shape: Shape = { model, personas: 2, topics: 2 };
  const priors = { alpha: 0.4, gamma: 0.3, nu: [0.2, 0.6, 1] };
  const ODDS_OF_PERSONA_0 = 3;
  const LEAN_BITS = 1;

  it.each([
    ["Gibbs steps", 0],
    ["jumps", 1],
  ])("visits each state as often as its true posterior says, by %s", (_, jumpRate) => {
    const sampler = new Sampler(kernel, { shape, seed: 1 });
    const blocks = [
      sampler.store({ inScript: false, bags: [bag("0run 0run 1run 0hide", "tall"), bag("0hide")] }),
      sampler.store({ inScript: true, bags: [bag("0run")] }),
    ];
    sampler.priors = priors;
    sampler.kernel.tables.features[0] = ODDS_OF_PERSONA_0;
    sampler.blocks.setLeans(blocks[1]!, [[[1, LEAN_BITS]]]);
    for (const block of blocks) sampler.count(block);
    const appearances = blocks.flatMap((block) => sampler.blocks.read(block).map((each) => ({ ...each, block })));

    /** The model as a story that is told one draw at a time, which shares nothing with the sampler. */
    function joint(state: number[]): number {
      const draw = urns();
      let probability = 1;
      let next = 0;
      for (const { block, features, tuples } of appearances) {
        const persona = state[next++]!;
        if (model === "dirichlet") probability *= draw(`cast${block}`, persona, priors.alpha, 2);
        else if (features.length > 0 && persona === 0) probability *= ODDS_OF_PERSONA_0;
        if (block === blocks[1] && persona === 1) probability *= 2 ** LEAN_BITS;
        for (const tuple of tuples) {
          const [role, topic] = [roleOf(tuple), state[next++]!];
          if (isInScript(tuple)) probability *= topic === DIALOGUE ? DIALOGUE_SHARE : 1 - DIALOGUE_SHARE;
          if (topic !== DIALOGUE) probability *= draw(`persona${persona},${role}`, topic, priors.nu[role]!, 2);
          probability *= draw(`topic${topic}`, wordOf(tuple), priors.gamma, 2);
        }
      }
      return probability;
    }
    const choices = appearances.flatMap(({ tuples }) => [
      [0, 1],
      ...Array.from(tuples, (tuple) => (isInScript(tuple) ? [0, 1, DIALOGUE] : [0, 1])),
    ]);
    const states = choices.reduce<number[][]>(
      (all, values) => all.flatMap((start) => values.map((v) => [...start, v])),
      [[]],
    );
    const evidence = states.reduce((sum, state) => sum + joint(state), 0);

    const SWEEPS = 600_000;
    const visits = new Float64Array(3 ** choices.length);
    const extend = (code: number, value: number) => 3 * code + Math.min(value, 2);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (const block of blocks) sampler.kernel.call.resample(block, jumpRate, false);
      let code = 0;
      for (const { address, tuples } of appearances) {
        code = extend(code, sampler.kernel.ints[address / 4 + PERSONA]!);
        for (const tuple of tuples) code = extend(code, tuple & 0xff);
      }
      visits[code]!++;
    }
    const gaps = states.map((state) => Math.abs(visits[state.reduce(extend, 0)]! / SWEEPS - joint(state) / evidence));
    const totalVariation = gaps.reduce((sum, gap) => sum + gap) / 2;
    expect(states).toHaveLength(768);
    expect(totalVariation).toBeLessThan(0.018);
  });
});

describe("Sampler", () => {
  const tuple = fc.record({
    role: fc.constantFrom(...ROLES),
    word: fc.constantFrom(..."abcdefghij"),
    sentence: fc.nat(9),
  });
  const features = fc.uniqueArray(fc.constantFrom(..."uvwxyz"));
  const documents = fc.record({
    inScript: fc.boolean(),
    bags: fc.array(fc.record({ tuples: fc.array(tuple, { maxLength: 50, size: "max" }), features }), { maxLength: 3 }),
  });
  const shapes = fc.record({
    model: fc.constantFrom(...MODEL_NAMES),
    personas: fc.integer({ min: 2, max: 13 }),
    topics: fc.integer({ min: 2, max: 13 }),
  });

  it("keeps counts that can be rebuilt from the assignments, through additions, sweeps and removals", () => {
    const check = (shape: Shape, steps: Array<Bags | number>) => {
      const sampler = new Sampler(kernel, { shape, seed: 1 });
      for (const step of steps) {
        const blocks = [...sampler.counted];
        if (typeof step !== "number") sampler.count(sampler.store(step));
        else if (blocks.length > 0) sampler.remove(blocks[step % blocks.length]!);
        for (const block of sampler.counted) sampler.kernel.call.resample(block, 0.5, true);
      }
      const live = snapshotOf(sampler);
      const { stride } = sampler.kernel;
      const tables = {
        ...live.tables,
        words: live.tables.words.map(() => 0),
        personas: live.tables.personas.map(() => 0),
      };
      for (const { persona, tuples } of [...sampler.counted].flatMap((block) => sampler.blocks.read(block))) {
        for (const each of tuples) {
          const topic = each & 0xff;
          tables.words[wordOf(each) * stride.word + (topic === DIALOGUE ? stride.topicLanes + roleOf(each) : topic)]!++;
          if (topic !== DIALOGUE) topicCounts({ shape, tables }, roleOf(each), persona)[topic]!++;
        }
      }
      expect(live.tables).toEqual(tables);
      expect(live.tables.features.every(Number.isFinite)).toBe(true);
      for (const block of sampler.counted) sampler.remove(block);
      expect([sampler.countedTuples, sampler.words.size, sampler.features.size]).toEqual([0, 0, 0]);
    };
    fc.assert(fc.property(shapes, fc.array(fc.oneof(documents, documents, fc.nat())), check), { seed: 1 });
  });

  it("weighs an appearance by the posterior with topics summed out, without its own counts, however long it is", () => {
    const shape: Shape = { model: "regression", personas: 5, topics: 3 };
    const sampler = new Sampler(kernel, { shape, seed: 1 });
    for (const text of ["0a 0b 1c", "0a 0a 2d", "1c 1b 0d 0d", "2a 2b 0c"]) {
      sampler.count(sampler.store({ inScript: false, bags: [bag(text)] }));
    }
    const without = snapshotOf(sampler);
    const long = bag(Array.from({ length: 1500 }, (_, index) => `${index % 3}${"abcd"[index % 4]}`).join(" "));
    const block = sampler.store({ inScript: false, bags: [long] });
    sampler.count(block);

    const { gamma, nu } = without.priors;
    const count = (word: number, topic: number) => without.tables.words[word * sampler.kernel.stride.word + topic]!;
    const phi = (word: number, topic: number) =>
      (count(word, topic) + gamma) / [0, 1, 2, 3].reduce((sum, other) => sum + count(other, topic) + gamma, 0);
    const logLikelihoods = [0, 1, 2, 3, 4].map((persona) =>
      long.tuples.reduce((log, { role, word }) => {
        const psi = [...topicCounts(without, ROLES.indexOf(role), persona)].map((n) => n + nu[ROLES.indexOf(role)]!);
        const emission = psi.reduce((sum, weight, topic) => sum + weight * phi(without.words.indexOf(word), topic), 0);
        return log + Math.log(emission / psi.reduce((sum, weight) => sum + weight));
      }, 0),
    );
    const best = Math.max(...logLikelihoods);
    const total = logLikelihoods.reduce((sum, log) => sum + Math.exp(log - best), 0);
    expect.assertions(6);
    sampler.weigh(block, ({ probabilities, logEvidence }) => {
      logLikelihoods.forEach((log, persona) =>
        expect(probabilities[persona]).toBeCloseTo(Math.exp(log - best) / total, 3),
      );
      expect(logEvidence).toBeCloseTo(best + Math.log(total / 5), 2);
    });
  });

  it("reuses its memory under endless revisions with ever new words", () => {
    const sampler = new Sampler(kernel, { shape: { model: "regression", personas: 50, topics: 50 }, seed: 1 });
    const revise = (times: number) => {
      for (let time = 0; time < times; time++) {
        const words = Array.from({ length: 20 + (time % 40) }, (_, index) => `0w${time}-${index}`);
        const [former] = sampler.counted;
        sampler.count(sampler.store({ inScript: false, bags: [bag(words.join(" "), `genre${time}`)] }));
        if (former) sampler.remove(former);
      }
      return sampler.kernel.call.memory.buffer.byteLength;
    };
    expect(revise(100)).toBe(revise(3000));
  });
});
