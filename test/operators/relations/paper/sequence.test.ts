import fc from "fast-check";
import { expect, test } from "vitest";
import { ADDED_TOKENS, MAX_TOKENS, Sequencer } from "../../../../operators/relations/paper/sequence.js";
import { BLANK } from "../../../../operators/relations/paper/example.js";

/** A token for each letter. */
const sequencer = new Sequencer({ size: 128, start: 60, end: 62, encode: (text) => [...Buffer.from(text)] });
const spelled = (ids: number[]) => ids.map((id) => ADDED_TOKENS[id - 128] ?? String.fromCharCode(id)).join("");
const example = (line: string, reply: string) => ({
  series: "s",
  document: "d",
  subject: "Al",
  object: "Bo",
  line,
  reply,
});

test("a bigram is laid out as in the paper", () => {
  expect(spelled(sequencer.sequenceOf(example(`hi${BLANK}`, "no")).ids)).toBe(
    "<[SU][BLANK][/SU]hi[BLANK][OB][BLANK][/OB]no>",
  );
  expect(spelled(sequencer.sequenceOf(example("hi", ""), () => true).ids)).toBe("<[SU]Al[/SU]hi[OB]Bo[/OB]>");
});

test("long lines are shortened, only as far as need be, and keep their ends and every marker", () => {
  const length = fc.oneof(fc.nat(120), fc.nat(5000));
  fc.assert(
    fc.property(length, length, (first, second) => {
      const { ids, markers } = sequencer.sequenceOf(example(`a${"-".repeat(first)}b`, `c${"-".repeat(second)}d`));
      expect(ids).toHaveLength(Math.min(MAX_TOKENS, first + second + 12));
      expect(spelled(ids).replaceAll("-", "")).toBe("<[SU][BLANK][/SU]ab[OB][BLANK][/OB]cd>");
      expect(spelled(markers.map((position) => ids[position]!))).toBe("[SU][OB]");
    }),
    { seed: 1 },
  );
});
