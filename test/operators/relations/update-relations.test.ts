import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { KindModel } from "../../../operators/relations/kinds/kind-model.js";
import { InputError } from "../../../schemas/errors.js";
import { correctionKey, keyOf } from "../../../schemas/keys.js";
import { type Message, topics } from "../../../schemas/topics.js";
import { record } from "../../support/records.js";
import { toyCheckpoint } from "../../runtime/relations/reference.js";
import { episode, episodes } from "./dialogue.js";
import { added, extracted, RelationRole, removed } from "./relation-role.js";

const ofPairs = (messages: Message[]) => messages.filter(({ topic }) => topic === "relation-embeddings");
const correction = (kinds: string[], subject = "ODD", object = "MARA") => ({
  type: "relationship" as const,
  scope: "tug",
  subject,
  object,
  kinds,
});
const corrected = (...given: Parameters<typeof correction>) =>
  topics.corrections.message(record(topics.corrections, correction(...given)));
const undone = topics.corrections.tombstone(correctionKey(correction([])));
const answersOf = ({ records }: RelationRole) => records.map((each) => ({ ...each, modelVersion: 0, fingerprint: "" }));

async function started(count = 3, chosen = {}): Promise<RelationRole> {
  const role = new RelationRole(chosen);
  await role.answer(added(...episodes(count)));
  return role;
}

test("a new episode is answered at once, with no trainer, and costs only its own couples and records", async () => {
  const role = await started(8);
  expect(role.records).toHaveLength(6 + 8 * 6);
  expect(role.status).toMatchObject({ modelVersion: 1, backend: null });
  const scored = vi.spyOn(KindModel.prototype, "score");
  const commits = await role.answer(added(episode(9, { couples: [["MARA", "ODD"]] })));
  expect(ofPairs(commits.flat()).map(({ key }) => key)).toEqual([
    keyOf("tug", "MARA", "ODD"),
    keyOf("tug", "ODD", "MARA"),
    keyOf("tug", "MARA", "ODD", "tug/e9"),
    keyOf("tug", "ODD", "MARA", "tug/e9"),
  ]);
  // The whole story, the episode alone, and the story at that point.
  expect(scored).toHaveBeenCalledTimes(3);
  scored.mockRestore();
});

test("the records depend on what the archive holds, not on the order of arrival, revisions or restarts", async () => {
  const summaries = ["Mara's son Odd sails with her.", "Mara scolds her daughter Tessa.", "Wren marries Tessa."];
  const retold = await Promise.all(
    summaries.map((text, index) => extracted("summary", { id: `s${index}`, series: "tug", episode: index + 1, text })),
  );
  const documents = [
    ...episodes(3),
    episode(2, { revision: 2, couples: [["MARA", "WREN"]] }),
    episode(1, { series: "ferry" }),
    ...retold,
  ];
  const step = fc.record({ document: fc.constantFrom(...documents), remove: fc.boolean(), restart: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 14 }), async (steps) => {
      const role = new RelationRole();
      for (const [index, { document, remove, restart }] of steps.entries()) {
        if (restart && index % 2) role.restart();
        await role.answer(remove && index % 2 ? [removed(document)] : added(document));
      }
      const fresh = new RelationRole();
      await fresh.answer([...role.log.values()].filter(({ topic }) => topic === "extractions"));
      expect(role.records).toEqual(fresh.records);
      expect(role.current(topics.relationArchetypes)).toEqual(fresh.current(topics.relationArchetypes));
    }),
    { seed: 1, numRuns: 25 },
  );
});

test("a start with nothing new publishes nothing, and removing everything leaves nothing", async () => {
  const role = await started();
  await role.answer([corrected(["parent"])]);
  expect(await role.restart().answer([])).toEqual([]);
  await role.restart().answer(episodes(3).map(removed));
  expect([role.records, role.current(topics.relationArchetypes)]).toEqual([[], []]);
});

test("a cast merges two labels in documents already stored, and its removal parts them", async () => {
  const role = new RelationRole();
  await role.answer(added(episode(1, { couples: [["WREN", "ODD"]] }), episode(2, { couples: [["VOSS", "ODD"]] })));
  await role.answer([
    topics.casts.message(record(topics.casts, { series: "tug", members: [{ name: "Mara Voss", aliases: ["Wren"] }] })),
  ]);
  expect(role.pair("Mara Voss", "ODD")).toMatchObject({ bigrams: 10, subjectName: "Mara Voss" });
  expect(role.records).toHaveLength(6);
  await role.answer([topics.casts.tombstone("tug")]);
  expect(new Set(role.records.map(({ subject }) => subject))).toEqual(new Set(["WREN", "VOSS", "ODD"]));
});

test("the vectors of 0.1.0 are replaced under a new version, and those with no successor are withdrawn", async () => {
  const role = new RelationRole();
  const old = (subject: string, object: string) =>
    topics.relationEmbeddings.message(
      record(topics.relationEmbeddings, { series: "tug", subject, object, bigrams: 5, archetype: 4, modelVersion: 3 }),
    );
  const status = record(topics.status, {
    role: "relations",
    modelVersion: 3,
    details: { checkpoint: "of-the-anchor-head" },
  });
  const archetype = record(topics.relationArchetypes, { archetype: 99, label: "valve, oil", size: 1, modelVersion: 3 });
  role.append([
    old("MARA", "ODD"),
    old("WREN", "GONE"),
    topics.status.message(status),
    topics.relationArchetypes.message(archetype),
  ]);
  const messages = (await role.answer(added(episode(1)))).flat();
  expect(role.records.map(({ modelVersion, kinds }) => [modelVersion, kinds.length >= 3])).toEqual(
    Array(12).fill([4, true]),
  );
  expect(messages.filter(({ key, value }) => !value && key!.includes("MARA"))).toEqual([]);
  expect(role.current(topics.relationArchetypes).map(({ label }) => label)).not.toContain("valve, oil");
  expect([messages.at(-1)!.topic, role.status.modelVersion]).toEqual(["status", 4]);
});

describe("an editor's kinds", () => {
  const isCorrected = (role: RelationRole) => {
    for (const document of [null, "tug/e2"]) {
      expect(role.pair("ODD", "MARA", document)).toMatchObject({ corrections: ["relationship"] });
      expect(role.pair("ODD", "MARA", document).kinds[0]).toMatchObject({ kind: "teacher", probability: 1 });
      expect(role.pair("MARA", "ODD", document).kinds[0]).toMatchObject({ kind: "student", probability: 1 });
    }
  };

  test("hold at once in both directions, and outlast a restart, a revision and a round", async () => {
    const role = await started();
    await role.answer([corrected(["teacher"])]);
    isCorrected(role);
    expect(role.pair("ODD", "TESSA").corrections).toEqual([]);
    await role.restart().answer(added(episode(2, { revision: 2 })));
    isCorrected(role);
    await role.answer([], { finishing: true });
    expect(role.status).toMatchObject({ modelVersion: 2, backend: "wasm" });
    isCorrected(role);
  });

  test("are learnt from, and undoing them restores the model's answer", async () => {
    const role = await started();
    await role.answer(added(episode(7, { series: "ferry" })));
    const before = answersOf(role);
    const elsewhere = () =>
      role.records.find(({ series, subject, object }) => series === "ferry" && subject === "ODD" && object === "MARA")!;
    const teaching = () => elsewhere().kinds.find(({ kind }) => kind === "teacher")?.probability ?? 0;
    const untaught = teaching();
    await role.answer([corrected(["teacher"])], { finishing: true });
    expect(teaching()).toBeGreaterThan(untaught + 0.1);

    await role.restart().answer([undone], { finishing: true });
    expect(answersOf(role)).toEqual(before);
    expect(role.status.modelVersion).toBe(3);
  });

  test("may say that there is no relationship, or give one to two who never meet", async () => {
    const role = await started();
    await role.answer([
      ...added(episode(4, { couples: [["WREN", "TESSA"]] })),
      corrected([]),
      corrected(["sibling"], "WREN", "ODD"),
    ]);
    expect(role.pair("MARA", "ODD")).toMatchObject({ archetype: null, kinds: Array(3).fill({ probability: 0 }) });
    expect(role.pair("ODD", "WREN").kinds[0]).toMatchObject({ kind: "sibling", probability: 1 });
  });
});

describe("a promotion", () => {
  const many = Array.from({ length: 200 }, (_, index) => episode(1, { series: index ? `boat${index}` : "tug" }));

  test("is published in bounded commits, and the status announces it after the last", async () => {
    const role = new RelationRole();
    await role.answer([...added(...many), corrected(["teacher"])]);
    const commits = await role.answer([], { finishing: true });
    const sizes = commits.map((commit) => ofPairs(commit).length).filter(Boolean);
    expect(sizes).toEqual([2000, 400]);
    const messages = commits.flat();
    const announces = ({ topic, value }: Message) =>
      topic === "status" && topics.status.codec.decode(value!).modelVersion === 2;
    expect(messages.findIndex(announces)).toBeGreaterThan(messages.findLastIndex(({ topic }) => topic !== "status"));
    expect(new Set(role.records.map(({ modelVersion }) => modelVersion))).toEqual(new Set([2]));
  });

  test("that a crash cuts short leaves one version after the next start", async () => {
    const role = new RelationRole();
    await role.answer([...added(...many), corrected(["teacher"])]);
    await role.answer([], { finishing: true, commits: 2 });
    expect(new Set(role.records.map(({ modelVersion }) => modelVersion))).toEqual(new Set([1, 2]));
    await role.restart().answer([]);
    expect(role.records.map(({ modelVersion }) => modelVersion)).toEqual(Array(2400).fill(role.status.modelVersion));
  });
});

test("a round that fails shows in the status and is tried again, and settings that cannot work end the role", async () => {
  const role = await started();
  vi.spyOn(role.ports.trainer, "fitKinds").mockRejectedValueOnce(new Error("out of memory"));
  const statuses = (await role.answer([corrected(["teacher"])], { finishing: true }))
    .flat()
    .filter(({ topic }) => topic === "status");
  expect(statuses.map(({ value }) => topics.status.codec.decode(value!).problem)).toContain("out of memory");
  expect(role.status).toMatchObject({ problem: null, modelVersion: 2 });

  role.ports.checkSettings = true;
  vi.spyOn(role.ports.trainer, "prepare").mockRejectedValue(new InputError("no card"));
  await expect(role.restart().answer([])).rejects.toThrow("no card");
});

test("the paper's encoder has kinds at once, and its own vectors after its first round", async () => {
  const role = await started(4, { encoder: "paper", encoderCheckpoint: toyCheckpoint("bert"), roundSeconds: 0.5 });
  const before = role.pair("MARA", "ODD");
  await role.answer([], { finishing: true });
  await role.answer(added(episode(5)));
  const lengths = new Set(role.records.map(({ vector, modelVersion }) => [vector.length, modelVersion].join()));
  expect([role.records.length, lengths.size, role.status.modelVersion]).toEqual([36, 1, 2]);
  expect(role.pair("MARA", "ODD").vector.length).not.toBe(before.vector.length);
  expect(role.pair("MARA", "ODD").kinds[0].kind).toBe(before.kinds[0].kind);
});
