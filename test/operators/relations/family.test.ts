import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveAll } from "../../../operators/archive/resolve-all.js";
import { Couples } from "../../../operators/relations/evidence/couples.js";
import { memoryStore } from "../../../operators/stream/state-store.js";
import { shippedModel } from "../../../runtime/relations/shipped-model.js";
import { topics } from "../../../schemas/topics.js";
import { record } from "../../support/records.js";

const NAMES = Array.from(
  { length: 30 },
  (_, n) => `${"BDFGKL"[n % 6]}${"AEIOU"[Math.floor(n / 6)]}${"MNPRSTV"[n % 7]}KEL`,
);
const [HEAD] = NAMES;
const model = shippedModel();

/** The head of the house talks to everyone. */
const [house] = resolveAll([
  record(topics.extractions, {
    document: "e1",
    kind: "script",
    revision: "r1",
    series: "house",
    characters: NAMES.map((name) => ({ name, speaks: true })),
    turns: NAMES.slice(1).flatMap((name, scene) => [HEAD, name].map((speaker) => ({ speaker, text: "Well.", scene }))),
  }),
]);

const tie = (one: string, other: string, kinds: string[]) => {
  const [subject, object] = [one, other].sort();
  return [`${subject} ${object}`, { type: "relationship", scope: "house", subject, object, kinds }] as const;
};

function couplesAfter(couples: Couples, ties: Map<string, any>) {
  couples.update({ ...house!, corrections: [...ties.values()] });
  return [...couples.keys()].sort().map((key) => couples.get(key));
}

test("what follows from a large family's ties does not depend on the order in which they were stated or taken back", () => {
  const name = fc.constantFrom(...NAMES.slice(0, 4), ...NAMES.slice(22));
  const kinds = fc.subarray(["parent", "child", "sibling", "spouse", "friend"], { maxLength: 2 });
  const edit = fc.tuple(fc.oneof(fc.constant(HEAD!), name), name, kinds);
  fc.assert(
    fc.property(fc.array(fc.array(edit, { minLength: 1, maxLength: 3 }), { minLength: 4, maxLength: 8 }), (steps) => {
      const couples = new Couples(memoryStore(), model);
      // One more than are followed.
      const ties = new Map(NAMES.slice(1, 26).map((child) => tie(HEAD!, child, ["parent"])));
      couplesAfter(couples, ties);
      for (const step of steps) {
        for (const [key, correction] of step.map((each) => tie(...each))) {
          if (correction.kinds.length > 0) ties.set(key, correction);
          else ties.delete(key);
        }
        expect(couplesAfter(couples, ties)).toEqual(couplesAfter(new Couples(memoryStore(), model), ties));
      }
    }),
    { seed: 1, numRuns: 12 },
  );
});
