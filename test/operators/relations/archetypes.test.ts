import { expect, test } from "vitest";
import { type Cluster, findArchetypes } from "../../../operators/relations/archetypes/archetypes.js";
import { describeArchetypes } from "../../../operators/relations/archetypes/describe.js";
import { meetingsOf, pairsOf } from "../../../operators/relations/pairs/pairs.js";
import { noise, seededRandom } from "../../../operators/random.js";
import { pairKey } from "../../../operators/relations/training/trainer.js";
import type { RelationEmbedding } from "../../../schemas/records.js";
import { topics } from "../../../schemas/topics.js";
import { record } from "../../support/records.js";

const TALK = ["orders", "money", "weather"];

/** Couple n lies along axis n % 3, counted from `firstAxis`. Every other one is stored the other way round. */
function couple(number: number, firstAxis = 0): RelationEmbedding {
  const vector = Array.from(noise(6, 0.1, seededRandom(number)));
  vector[firstAxis + (number % 3)]! += number % 2 ? 1 : -1;
  const pair = { series: "tug", subject: `Ann${number}`, object: "Bob" };
  return record(topics.relationEmbeddings, { ...pair, vector, bigrams: 10, modelVersion: 1 });
}

const nine = (firstAxis = 0) => Array.from({ length: 9 }, (_, number) => couple(number, firstAxis));

const idsOf = (clusters: Cluster[]) =>
  Object.fromEntries(
    clusters.flatMap(({ archetype, members }) => members.map(({ directions }) => [directions[0]!.subject, archetype])),
  );

const placed = (pairs: RelationEmbedding[], ids: Record<string, number>) =>
  pairs.map((pair) => ({ ...pair, archetype: ids[pair.subject] ?? null }));

test("couples that talk alike share an archetype, whoever speaks first", () => {
  const groups = findArchetypes(nine(), true).map(({ members }) =>
    members.map(({ directions }) => directions[0]!.subject).join(),
  );
  expect(groups.sort()).toEqual(["Ann0,Ann3,Ann6", "Ann1,Ann4,Ann7", "Ann2,Ann5,Ann8"]);
});

test("a pair and its inverse are one member", () => {
  const [pair] = nine();
  const inverse = {
    ...pair!,
    subject: pair!.object,
    object: pair!.subject,
    vector: pair!.vector.map((value) => -value),
  };
  expect(findArchetypes([pair!, inverse], true)).toMatchObject([{ members: [{ directions: [pair, inverse] }] }]);
});

test("ids survive a model whose vectors have nothing in common with the last", () => {
  const ids = Object.fromEntries(nine().map(({ subject }, number) => [subject, [7, 2, 4][number % 3]!]));
  expect(idsOf(findArchetypes(placed(nine(3), ids), true))).toEqual(ids);
});

test("between models a new couple joins its like, and nobody moves", () => {
  const ids = { ...idsOf(findArchetypes(nine(), true)) };
  ids.Ann8 = ids.Ann0!;
  expect(idsOf(findArchetypes(placed([...nine(), couple(10)], ids), false))).toEqual({ ...ids, Ann10: ids.Ann1 });
});

/** The labels, when couple n says `lineOf(n)` and Bob answers. */
function labelsWhen(pairs: RelationEmbedding[], lineOf: (number: number) => string): string[] {
  const dialogue = pairs.flatMap(({ subject, object }, number) => {
    const turns = [
      { speaker: subject, text: lineOf(number), scene: 0 },
      { speaker: object, text: "The boat?", scene: 0 },
    ];
    const script = { series: "tug", document: "e1", revision: "", turns };
    return pairsOf(meetingsOf(script, String, String), 1);
  });
  const byKey = new Map(dialogue.map((pair) => [pairKey(pair), pair]));
  return describeArchetypes(findArchetypes(pairs, true), byKey).map(({ label }) => label);
}

test("a label starts with the word that sets the archetype apart, and holds no name and no function word", () => {
  const habits = ["Don't you? Don't!", "Something, but what", "They’ll, with her"];
  const labels = labelsWhen(nine(), (number) => `${habits[number % 3]} Bob's ${TALK[number % 3]}`);
  expect(labels.sort()).toEqual(["money, boat", "orders, boat", "weather, boat"]);
});

test("the only archetype is named for its commonest words", () => {
  expect(labelsWhen(nine().slice(0, 2), (number) => (number === 0 ? "Row." : "Well?"))).toEqual(["boat, row"]);
});
