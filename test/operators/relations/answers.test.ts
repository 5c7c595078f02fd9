import { expect, test } from "vitest";
import { SYMMETRIC_LENGTH } from "../../../operators/relations/kinds/vector.js";
import { cosine } from "../../../operators/relations/pairs/vectors.js";
import { INVERSE_KIND, PROBABLE } from "../../../schemas/kinds.js";
import { topics } from "../../../schemas/topics.js";
import { added, extracted, RelationRole } from "./relation-role.js";

async function read(kind: "script" | "summary", ...texts: string[]): Promise<RelationRole> {
  const role = new RelationRole();
  await role.answer(added(...(await Promise.all(texts.map((text, id) => extracted(kind, { id: `w${id}`, text }))))));
  return role;
}

const FAMILY = `Tom Voss runs a ferry with his wife Anna. Tom quarrels with his daughter Pip. Years later, Tom visits his
  son Ben in prison. Ben works for Clara. Victor kidnaps Anna and threatens her. Tom fights Victor and kills him.`;

test("a summary's pairs have their kinds, and a stated one has its sentence", async () => {
  const role = await read("summary", FAMILY);
  const likeliest = (subject: string, object: string) => role.pair(subject, object).kinds[0];
  expect(likeliest("Anna", "Tom Voss")).toMatchObject({
    kind: "spouse",
    evidence: { text: "Tom Voss runs a ferry with his wife Anna.", document: "w0", kind: "summary", stated: true },
  });
  expect(likeliest("Tom Voss", "Pip").kind).toBe("parent");
  expect(likeliest("Ben", "Clara").kind).toBe("subordinate");
  expect(likeliest("Victor", "Tom Voss")).toMatchObject({ kind: "enemy", evidence: { stated: false } });
  expect(role.pair("Victor", "Tom Voss").warmth).toBeLessThan(-0.2);
  expect(role.pair("Anna", "Tom Voss")).toMatchObject({ objectName: "Tom Voss", turningPoints: null, bigrams: 0 });
});

test("two children of one parent are siblings, although no sentence has both", async () => {
  const { kinds, interactions } = (await read("summary", FAMILY)).pair("Ben", "Pip");
  expect([kinds[0].kind, interactions]).toEqual(["sibling", 0]);
  expect(kinds[0].probability).toBeGreaterThan(PROBABLE);
  expect(kinds[0].evidence!.text).toMatch(/his\s+son Ben[^]*his daughter Pip/);
});

test("the two directions of a pair agree, and only the directed part of the vector is negated", async () => {
  const role = await read("summary", FAMILY);
  for (const record of role.records) {
    const inverse = role.pair(record.object, record.subject);
    expect(inverse.kinds).toEqual(record.kinds.map((each) => ({ ...each, kind: INVERSE_KIND[each.kind] })));
    expect(inverse.vector).toEqual(record.vector.map((value, axis) => (axis < SYMMETRIC_LENGTH ? value : -value)));
  }
});

test("pairs of one kind lie together across works, in the matching direction", async () => {
  const role = await read("summary", FAMILY, "Greta sails north with her son Olaf. Greta hates Nils and shoots him.");
  const like = (subject: string, object: string) =>
    cosine(role.pair("Greta", "Olaf").vector, role.pair(subject, object).vector);
  expect(like("Tom Voss", "Pip")).toBeGreaterThan(0.8);
  expect(Math.max(like("Pip", "Tom Voss"), like("Tom Voss", "Anna"), like("Tom Voss", "Victor"))).toBeLessThan(0.5);
  const archetypes = role.current(topics.relationArchetypes);
  const enemies = archetypes.find(({ archetype }) => archetype === role.pair("Victor", "Tom Voss").archetype);
  expect(enemies!.label).toMatch(/^(bitter|wary) enemies$/);
});

test("dialogue alone gives a kind, from three bigrams one way and two the other", async () => {
  const role = await read(
    "script",
    `PIP: Dad, can I take the boat out tonight?
TOM: Not until you have done your homework, sweetheart.
PIP: But Dad, it is only for an hour.
TOM: Your mother would never forgive me.
PIP: Please, Dad.
TOM: Go to your room.`,
  );
  expect(role.pair("PIP", "TOM")).toMatchObject({ bigrams: 3, subjectName: "Pip" });
  expect(role.pair("TOM", "PIP").bigrams).toBe(2);
  expect(role.pair("PIP", "TOM").kinds[0]).toMatchObject({
    kind: "child",
    evidence: { text: expect.stringMatching(/^Pip: .*Dad/) },
  });
});

test("when nothing is probable, no kind is, and the pair has no archetype", async () => {
  const lines = [
    "Can I help you?",
    "One ticket, please.",
    "That is four dollars.",
    "Here you are.",
    "Thank you, sir.",
    "Which platform?",
  ];
  const role = await read("script", lines.map((line, turn) => `${turn % 2 ? "TOM" : "CLERK"}: ${line}`).join("\n"));
  expect(role.records).toHaveLength(2);
  expect(role.records[0].kinds).toHaveLength(3);
  expect(role.records[0].kinds[0].probability).toBeLessThan(PROBABLE);
  expect(role.records[0].archetype).toBeNull();
});

test("one speaker's word is enough for a family tie", async () => {
  const lines = [
    "You're my brother, and I trust you.",
    "Then give me the keys.",
    "They are on the boat.",
    "Which boat?",
    "The red one.",
    "I will be back by dark.",
  ];
  const role = await read("script", lines.map((line, turn) => `${turn % 2 ? "TOM" : "ANNA"}: ${line}`).join("\n"));
  expect(role.pair("TOM", "ANNA").kinds[0]).toMatchObject({
    kind: "sibling",
    evidence: { text: lines[0], stated: true },
  });
});

test("a spoken tie that makes a woman a brother was meant of someone else", async () => {
  const lines = [
    "Do you know Nils well?",
    "We are brothers.",
    "Is he older?",
    "By two years.",
    "I see.",
    "Good night.",
  ];
  const text = lines.map((line, turn) => `${turn % 2 ? "TOM" : "KIM"}: ${line}`).join("\n");
  const kindsWith = async (gender: string) => {
    const role = new RelationRole();
    await role.answer(added(await extracted("script", { id: "w", text, cast: [{ name: "KIM", gender }] })));
    return role.pair("TOM", "KIM").kinds.flatMap(({ kind, probability }) => (probability >= PROBABLE ? [kind] : []));
  };
  expect(await kindsWith("M")).toContain("sibling");
  expect(await kindsWith("F")).not.toContain("sibling");
});

test.each([
  ["ANNA", "CLARA"],
  ["TOM", "VICTOR"],
])("%s and %s are lovers when that is plain", async (one, other) => {
  const lines = ["I missed you.", "Kiss me.", "I love you.", "I love you too.", "Is it late?", "Nearly six."];
  const role = await read("script", lines.map((line, turn) => `${turn % 2 ? one : other}: ${line}`).join("\n"));
  expect(role.pair(one, other).kinds[0]).toMatchObject({
    kind: "lover",
    probability: expect.toSatisfy((p) => p > PROBABLE),
  });
});
