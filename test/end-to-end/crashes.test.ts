import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { groupBy } from "../../operators/lists.js";
import type { Log } from "../../pipelines/log.js";
import { currentValues } from "../../pipelines/snapshot.js";
import { revisionOf, toDocument } from "../../schemas/document.js";
import { topics } from "../../schemas/topics.js";
import { start } from "../support/cli.js";
import { temporaryLog } from "../support/logs.js";
import { documentFile, episode, eventually, newArchive, select, summaries } from "./archive.js";

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

/** Each is a sign that the engine has just passed some step, and is in the middle of the next. */
const KILL_POINTS: Array<(log: Log) => Promise<unknown>> = [
  (log) => log.ends(["metrics"]),
  (log) => log.ends(["extractions"]),
  (log) => log.ends(["persona-assignments"]),
  (log) => log.ends(["models", "persona-characters"]),
  (log) => log.committed("relations"),
  (log) => log.committed("sink"),
];

async function untilChanged(read: () => Promise<unknown>, before: unknown) {
  await expect.poll(read, { timeout: 90_000, interval: 2 }).not.toEqual(before);
}

/** Checks every output against the documents that should stand, and against counts made again from the log. */
async function expectCountedOnce(archive, log: Log, documents: Map<string, object>) {
  const extractions = await currentValues(log, topics.extractions);
  const revisions = [...documents].map(([id, document]) => `${id} ${revisionOf(toDocument(document))}`);
  expect(extractions.map(({ document, revision }) => `${document} ${revision}`).sort()).toEqual(revisions.sort());

  const appearances = extractions.flatMap(({ document, revision, characters }) =>
    characters.map(({ name, tuples }) => ({ key: `${document} ${revision} ${name}`, tuples: tuples.length })),
  );
  const keys = appearances.map(({ key }) => key).sort();
  const keyOf = ({ document, revision, character }) => `${document} ${revision} ${character}`;
  const assignments = await archive.exported("assignments");
  expect(assignments.map(keyOf).sort()).toEqual(keys);
  expect(
    (await select(archive.data, "SELECT document, revision, character FROM assignments")).map(keyOf).sort(),
  ).toEqual(keys);

  const { roles, deadLetters } = await archive.status();
  expect(deadLetters).toBe(0);
  expect(roles.find(({ role }) => role === "personas").details).toMatchObject({
    documents: `${documents.size}`,
    appearances: `${appearances.length}`,
    tuples: `${sum(appearances.map(({ tuples }) => tuples))}`,
    countedTuples: `${sum(assignments.map(({ tuples }) => tuples))}`,
  });
}

const bigramCounts = async (archive) =>
  (await archive.exported("relations"))
    .map(({ series, subject, object, document, bigrams, interactions }) =>
      [series, subject, object, document, bigrams, interactions].join(),
    )
    .sort();

test(
  "after kill -9 at many points, every acknowledged document counts exactly once",
  { timeout: 600_000 },
  async () => {
    const archive = newArchive();
    const log = temporaryLog(archive.data);
    const standing = new Map<string, object>();
    const delays = fc.sample(fc.noBias(fc.nat(40)), { seed: 1, numRuns: 3 * KILL_POINTS.length });

    for (const [round, delay] of delays.entries()) {
      // Ids overlap from round to round, so most of these revise a document.
      const films = Array.from({ length: 8 }, (_, i) => ({
        ...summaries[(5 * round + i) % summaries.length],
        id: `film${round + i}`,
      }));
      const script = { id: `e${round % 4}`, series: "Slackwater", episode: round % 4, text: episode(1 + (round % 6)) };
      const killPoint = () => KILL_POINTS[round % KILL_POINTS.length](log);
      await Promise.all([
        archive.ingest("summary", films, "--replace"),
        archive.ingest("script", [script], "--replace"),
      ]);
      for (const document of [...films, script]) standing.set(document.id, document);
      if (round % 3 === 2) {
        await archive.command("remove", `film${round - 1}`);
        standing.delete(`film${round - 1}`);
      }

      const before = await killPoint();
      const engine = archive.startEngine();
      await untilChanged(killPoint, before);
      await sleep(delay);
      engine.child.kill("SIGKILL");
      expect((await engine.ended).status).toBeNull();
    }

    await archive.runUntilIdle();
    await expectCountedOnce(archive, log, standing);

    const unharmed = newArchive();
    for (const [kind, documents] of groupBy(standing.values(), ({ series }: any) => (series ? "script" : "summary"))) {
      await unharmed.ingest(kind, documents);
    }
    await unharmed.runUntilIdle("--roles", "extract,relations");
    expect(await bigramCounts(unharmed)).not.toEqual([]);
    expect(await bigramCounts(archive)).toEqual(await bigramCounts(unharmed));
  },
);

test("ingests beside a run lose nothing, even after one is killed, and a second run is refused", async () => {
  const archive = newArchive();
  const log = temporaryLog(archive.data);
  const engine = archive.startEngine();
  await eventually(() => engine.output.stderr).toContain("running");

  const second = await archive.startEngine().ended;
  expect(second).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`another dramatis run is using ${archive.data}`),
  });

  const shelves = ["a", "b", "c"].map((shelf) => summaries.map((summary, i) => ({ ...summary, id: `${shelf}${i}` })));
  const killed = start(["ingest", documentFile(shelves[2]), "--kind", "summary", "--data", archive.data]);
  await untilChanged(() => log.count("summaries"), 0);
  killed.child.kill("SIGKILL");
  await Promise.all(shelves.map((shelf) => archive.ingest("summary", shelf)));
  await eventually(() => log.count("extractions")).toBe(3 * summaries.length);

  engine.child.kill("SIGTERM");
  expect(await engine.ended).toMatchObject({ status: 0, stderr: expect.stringContaining("stopped") });
  await archive.runUntilIdle();
  await expectCountedOnce(archive, log, new Map(shelves.flat().map((document) => [document.id, document])));
});
