import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { Encoder } from "../../../operators/relations/paper/encoder.js";
import { PAPER } from "../../../operators/relations/paper/presets.js";
import type { Sequence } from "../../../operators/relations/paper/sequence.js";
import { packageFile } from "../../../runtime/package-files.js";
import { loadPretrained } from "../../../runtime/relations/pretrained.js";

/** Written by make-reference.py in the same folder. */
export const reference: {
  pairs: Array<[string, string]>;
  outputs: Record<string, Array<Sequence & { text: string; vector: number[] }>>;
  losses: Record<"inverse" | "em", number[]>;
} = JSON.parse(readFileSync(packageFile("test/fixtures/encoders/reference.json"), "utf8"));

export const toyCheckpoint = (name: string): string => packageFile(`test/fixtures/encoders/${name}`);

export async function expectReferenceOutputs(name: string, checkpoint: string, cache: string): Promise<void> {
  const base = await loadPretrained(checkpoint, cache);
  const { start, end, encode } = base.vocabulary;
  const expected = reference.outputs[name]!;
  expect(expected.map(({ text }) => [start, ...encode(text), end])).toEqual(expected.map(({ ids }) => ids));
  const encoder = new Encoder(base, PAPER);
  const vectors = (await encoder.vectors(expected).array()) as number[][];
  encoder.dispose();
  expect(vectors.map((vector) => vector.slice(0, 8))).toEqual(
    expected.map(({ vector }) => vector.map((value) => expect.closeTo(value, 3))),
  );
}
