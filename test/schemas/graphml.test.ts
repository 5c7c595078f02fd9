import { expect, test } from "vitest";
import { toGraphml } from "../../schemas/graphml.js";
import { topics } from "../../schemas/topics.js";
import { record } from "../support/records.js";

const pair = (series: string, subject: string, object: string, fields = {}) => ({
  scopeTitle: series,
  archetypeLabel: null,
  ...record(topics.relationEmbeddings, {
    series,
    subject,
    object,
    bigrams: 7,
    modelVersion: 2,
    vector: [0.5, -1],
    ...fields,
  }),
});

test("a character is a node of its own series, and an edge has the probable kinds", () => {
  const graph = toGraphml([
    pair("tug", "A", "B"),
    pair("tug", "B", "A", { archetype: 0, kinds: [0.9, 0.1].map((probability) => ({ kind: "friend", probability })) }),
    pair("ferry", "A", "B"),
  ]);
  expect(graph.match(/<node /g)).toHaveLength(4);
  expect(graph.match(/source="n\d" target="n\d"/g)).toEqual(
    ["n0 n1", "n1 n0", "n2 n3"].map((ends) => `source="${ends.replace(" ", '" target="')}"`),
  );
  expect(graph).toContain(
    '<data key="weight">7</data><data key="kinds">friend</data><data key="archetype">0</data><data key="modelVersion">2</data>',
  );
});

test("a name stays text", () => {
  expect(toGraphml([pair("tug", "</data>&\u0001🙂", "B")])).toContain(
    '<data key="label">&#60;/data&#62;&#38;\ufffd🙂</data>',
  );
});
