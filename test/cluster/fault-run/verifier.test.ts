import { expect, test } from "vitest";
import type { Evidence } from "./evidence.js";
import { verify } from "./verifier.js";

/** One script, published, removed and published again. */
function soundEvidence(): Evidence {
  const work = { kind: "script", document: "a" };
  const history = (key: string, valueOf: (serial: number) => object) =>
    [valueOf(1), null, valueOf(2)].map((value) => ({ key, value }));
  const characters = [{ name: "Mara", tuples: [{}, {}] }];
  const outputs = () => ({
    placements: [],
    assignments: history("Mara in a", (serial) => ({ ...work, character: "Mara", revision: `r${serial}` })),
    characters: [{ key: "Mara", value: { scope: "s", appearances: 1 } }],
    relationEmbeddings: [{ key: "Mara and Ivo", value: { bigrams: 2, corrections: ["merge"] } }],
    status: [
      { key: "personas", value: { role: "personas", details: { documents: "1", appearances: "1", tuples: "2" } } },
    ],
  });
  return {
    faultFree: outputs(),
    topics: {
      ...outputs(),
      corrections: [],
      scripts: history("a", (serial) => ({ title: `${serial}` })),
      summaries: [],
      extractions: history('["script","a"]', (serial) => ({
        ...work,
        title: `${serial}`,
        revision: `r${serial}`,
        series: "s",
        characters,
      })),
      deadLetters: [],
    },
    tables: {
      works: [{ ...work, revision: "r2" }],
      assignments: [{ revision: "r2" }],
      characters: [{ scope: "s" }],
      deadLetters: [],
      placements: [],
      corrections: [],
      relationEmbeddings: [{ bigrams: 2 }],
    },
  };
}

test("sound evidence has no findings", () => expect(verify(soundEvidence(), 3)).toEqual([]));

test.each<[string, (evidence: Evidence) => unknown]>([
  ["input records: lost", ({ topics }) => topics.scripts.shift()],
  ["extractions: lost", ({ topics }) => topics.extractions.splice(1, 1)],
  ["extractions: doubled", ({ topics }) => topics.extractions.push(topics.extractions[2]!)],
  ["dead letters: lost", ({ topics }) => topics.summaries.push({ key: "b", value: "unreadable" })],
  ["went back at step 2", ({ topics }) => topics.assignments.splice(2, 0, topics.assignments[0]!)],
  ["went back at step 3", ({ topics }) => topics.assignments.push(topics.assignments[0]!, topics.assignments[2]!)],
  ["assignments: lost", ({ topics }) => topics.assignments.pop()],
  ["characters: doubled", ({ topics }) => topics.characters[0]!.value.appearances++],
  ["relationEmbeddings: lost", ({ topics }) => (topics.relationEmbeddings[0]!.value.corrections = [])],
  ["status: doubled", ({ topics }) => (topics.status[0]!.value.details.tuples = "4")],
  ["table works: doubled", ({ tables }) => tables.works.push(tables.works[0]!)],
  ["table assignments: lost", ({ tables }) => tables.assignments.pop()],
])("it finds: %s", (finding, spoil) => {
  const evidence = soundEvidence();
  spoil(evidence);
  expect(verify(evidence, 3)).toContainEqual(expect.stringContaining(finding));
});
