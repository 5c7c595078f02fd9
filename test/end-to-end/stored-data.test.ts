import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { EXTRACTOR_VERSION } from "../../operators/extractor-version.js";
import { currentValues, readToEnd } from "../../pipelines/snapshot.js";
import { packageFile } from "../../runtime/package-files.js";
import { topics } from "../../schemas/topics.js";
import { attempt, jsonLines } from "../support/cli.js";
import { temporaryFolder } from "../support/folders.js";
import { temporaryLog } from "../support/logs.js";
import { newArchive, select } from "./archive.js";

const fixtures = packageFile("test/fixtures/data-folders");
const releases = readdirSync(fixtures).filter((file) => file.endsWith(".tar.gz"));

/** A release's data folder, and what that release exported from it. */
function unpack(release: string) {
  const folder = temporaryFolder();
  execFileSync("tar", ["-xzf", join(fixtures, release), "-C", folder]);
  const exports = readdirSync(folder)
    .filter((file) => file.endsWith(".jsonl"))
    .map((file) => [basename(file, ".jsonl"), jsonLines(readFileSync(join(folder, file), "utf8"))]);
  return { data: join(folder, "data"), exports: Object.fromEntries(exports) as Record<string, any[]> };
}

const personasOf = (assignments: any[]) =>
  assignments.map(({ document, character, persona }) => `${document} ${character} ${persona}`).sort();

test.each(releases)("the data folder in %s opens whole", async (release) => {
  const { data, exports } = unpack(release);
  for (const [output, records] of Object.entries(exports)) {
    expect(records, output).not.toEqual([]);
    expect(await newArchive(data).exported(output)).toMatchObject(records);
  }
});

/** All that does not depend on what a sampler drew. */
async function answersOf(archive: ReturnType<typeof newArchive>) {
  const [characters, relations] = await Promise.all(["characters", "relations"].map(archive.exported));
  return {
    characters: characters
      .filter(({ mergedInto }) => mergedInto === null)
      .map((each) =>
        [each.scope, each.character, each.displayName, each.appearances, each.mentions, each.vector.length].join(),
      )
      .sort(),
    relations: relations
      .map((each) =>
        [each.series, each.subjectName, each.objectName, each.document, each.interactions, each.kinds[0].kind].join(),
      )
      .sort(),
  };
}

const { version } = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
const earlier = releases.filter((release) => release !== `${version}.tar.gz`);

test.each(earlier)("the archive in %s upgrades itself through kills, and ends as a new one would", async (release) => {
  const { data, exports } = unpack(release);
  const archive = newArchive(data);
  const log = temporaryLog(data);
  const documents = [...(await currentValues(log, topics.scripts)), ...(await currentValues(log, topics.summaries))];
  const works = (records: any[]) => new Set(records.map(({ document }) => document));
  expect((await archive.status()).outdated).toBeGreaterThan(0);

  for (const topic of ["reextractions", "extractions", "persona-assignments"] as const) {
    const before = await log.ends([topic]);
    const engine = archive.startEngine();
    await expect.poll(() => log.ends([topic]), { timeout: 90_000, interval: 2 }).not.toEqual(before);
    engine.child.kill("SIGKILL");
    await engine.ended;
    // Every work has an answer throughout, old or new.
    expect(works(await currentValues(log, topics.assignments))).toEqual(works(exports.assignments));
    expect(await log.count("relation-embeddings")).toBeGreaterThan(0);
  }
  await archive.runUntilIdle();

  const extractions = await currentValues(log, topics.extractions);
  expect(new Set(extractions.map(({ extractorVersion }) => extractorVersion))).toEqual(new Set([EXTRACTOR_VERSION]));
  expect(await archive.status()).toMatchObject({ outdated: 0, documents: documents.length - 1, deadLetters: 1 });
  expect(readFileSync(join(data, "format"), "utf8")).toBe("2\n");
  const characters = await archive.exported("characters");
  expect(characters.filter(({ personaName }) => personaName).length).toBeGreaterThan(10);
  expect(characters.filter(({ traits }) => Object.keys(traits).length > 0)).not.toEqual([]);
  expect(personasOf(await select(data, "SELECT document, character, persona FROM assignments"))).toEqual(
    personasOf(await archive.exported("assignments")),
  );

  const fresh = newArchive();
  const inputs = ["casts", "corrections", "scripts", "summaries"] as const;
  for await (const entries of readToEnd(log, inputs)) await temporaryLog(fresh.data).append(entries);
  await fresh.runUntilIdle("--roles", "extract,personas,relations");
  expect(await answersOf(archive)).toEqual(await answersOf(fresh));
});

test("a copy of the log alone restores every output", async () => {
  // The first has no trained encoder after its upgrade. One that is lost is trained again, and may answer otherwise.
  const archive = newArchive(unpack(releases[0]!).data);
  await archive.runUntilIdle();
  const restored = newArchive();
  for (const part of ["format", "log"])
    cpSync(join(archive.data, part), join(restored.data, part), { recursive: true });
  await restored.runUntilIdle();
  const rows = await select(restored.data, "SELECT document, character, persona FROM assignments");
  expect(personasOf(rows)).toEqual(personasOf(await archive.exported("assignments")));
  expect(await answersOf(restored)).toEqual(await answersOf(archive));
});

test.each(["status", "run", "demo", "rebuild"])("%s refuses a newer folder and leaves it untouched", async (name) => {
  const data = temporaryFolder({ format: "3\n" });
  expect(await attempt(name, "--data", data)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${data} has data format 3`),
  });
  expect(readdirSync(data)).toEqual(["format"]);
});
