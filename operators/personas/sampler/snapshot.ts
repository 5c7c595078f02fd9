import { best } from "../../lists.js";
import { GENRES_UNKNOWN, IN_SCRIPT, INTERCEPT } from "./bags.js";
import { isDialogue, isInScript, roleOf, wordOf } from "./blocks.js";
import { type PersonaModel, ROLES, total, type Usage } from "./model.js";
import type { Sampler } from "./sampler.js";

/** Rarer ones would never lead a profile. */
const USAGE_ROWS = 6000;

function usageOf({ kernel, blocks, counted, words, features, starter }: Sampler, ofPlotsOnly: boolean): Usage {
  const { personas } = kernel.shape;
  const rows: Array<Float32Array | undefined> = [];
  const firstTerm = features.names.length;
  const tally = (row: number, persona: number) => (rows[row] ??= new Float32Array(personas))[persona]!++;
  rows.length = firstTerm + ROLES.length * words.names.length;
  for (const block of counted) {
    blocks.visit(block, tally, (tuple, persona) => {
      if (!(ofPlotsOnly ? isInScript(tuple) : isDialogue(tuple)))
        tally(firstTerm + ROLES.length * wordOf(tuple) + roleOf(tuple), persona);
    });
  }

  const names = [...features.names, ...words.names.flatMap((word) => ROLES.map((role) => `${role}:${word}`))];
  const byName = new Map<string, Float32Array>();
  rows.forEach((counts, row) => byName.set(names[row]!, counts!));
  for (const name of [INTERCEPT, GENRES_UNKNOWN, IN_SCRIPT]) byName.delete(name);
  starter?.usage.names.forEach((name, row) => {
    const counts = starter.usage.counts.subarray(row * personas, (row + 1) * personas);
    byName.set(name, byName.get(name)?.map((count, persona) => count + counts[persona]!) ?? counts);
  });
  const kept = best(byName, USAGE_ROWS, ([, counts]) => total(counts));
  const counts = new Float32Array(kept.length * personas);
  kept.forEach(([, row], index) => counts.set(row, index * personas));
  return { names: kept.map(([name]) => name), counts };
}

/** A copy of all that a sampler has learned. Beside a starter's plots, what scripts say of anyone would swamp its usage. */
export function snapshotOf(sampler: Sampler, ofPlotsOnly = sampler.starter !== undefined): PersonaModel {
  const { shape, stride, tables } = sampler.kernel;
  const words = [...sampler.words.names];
  const features = [...sampler.features.names];
  return {
    shape,
    priors: sampler.priors,
    words,
    features,
    tables: {
      words: tables.words.slice(0, words.length * stride.word),
      personas: tables.personas.slice(),
      features: tables.features.slice(0, features.length * stride.feature),
    },
    usage: usageOf(sampler, ofPlotsOnly),
  };
}
