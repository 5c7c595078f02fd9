import fc from "fast-check";
import { expect, test } from "vitest";
import { Published } from "../../../operators/stream/published.js";
import { topics } from "../../../schemas/topics.js";
import { record } from "../../support/records.js";

const groupOf = (key) => JSON.parse(key)[0];
const chunk = (model, chunk, version) =>
  record(topics.models, { model, chunk, chunks: 1, version, format: 1, data: Buffer.alloc(0) });

test("a subscriber that applies the messages holds what is wanted, and is sent nothing twice", () => {
  const step = fc.tuple(fc.constantFrom("a", "b"), fc.array(fc.nat(2), { maxLength: 4 }));
  fc.assert(
    fc.property(fc.array(step), (steps) => {
      const published = new Published(topics.models, { groupOf });
      const believed = new Map();
      for (const [model, versions] of steps) {
        const wanted = versions.map((version, i) => chunk(model, i, version));
        for (const { key, value } of published.replace(model, wanted)) {
          const decoded = value ? topics.models.codec.decode(value) : undefined;
          expect(decoded).not.toEqual(believed.get(key));
          believed.set(key, decoded);
        }
        expect(new Set([...believed.values()].filter((each) => each?.model === model))).toEqual(new Set(wanted));
      }
    }),
    { seed: 1 },
  );
});

test("a record read back at start-up is the same as the plain object that it was written from", () => {
  const published = new Published(topics.models, { groupOf });
  published.restore(topics.models.message(chunk("a", 0, 1)));
  expect(published.replace("a", [{ ...chunk("a", 0, 1) }])).toEqual([]);
});

test("small changes are measured from what was published, so they cannot add up unseen", () => {
  const published = new Published(topics.models, { groupOf, same: (a, b) => Math.abs(a.version - b.version) < 3 });
  published.restore(topics.models.message(chunk("a", 0, 0)));
  expect([1, 2, 3, 4].map((version) => published.replace("a", [chunk("a", 0, version)]).length)).toEqual([0, 0, 1, 0]);
});
