import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../runtime/package-files.js";
import { attempt, jsonLines } from "../support/cli.js";
import { temporaryFolder } from "../support/folders.js";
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

test.each(releases)("the data folder in %s opens whole, and the engine goes on from it", async (release) => {
  const { data, exports } = unpack(release);
  const archive = newArchive(data);
  for (const [output, records] of Object.entries(exports)) {
    expect(records, output).not.toEqual([]);
    expect(await archive.exported(output)).toMatchObject(records);
  }
  const { modelVersions } = await archive.status();

  await archive.ingest("summary", [{ id: "new", text: "Nora Quill robs a bank, shoots the guard and flees." }]);
  await archive.runUntilIdle();
  const assignments = personasOf(await archive.exported("assignments"));
  expect(assignments).toContainEqual(expect.stringMatching(/^new Nora Quill \d+$/));
  const kept = personasOf(exports.assignments).filter((assignment) => assignments.includes(assignment));
  expect(kept.length / exports.assignments.length).toBeGreaterThan(0.95);
  expect(personasOf(await select(data, "SELECT document, character, persona FROM assignments"))).toEqual(assignments);
  // An encoder that could not be loaded would have been trained again, under a new version.
  expect((await archive.status()).modelVersions.relations).toBe(modelVersions.relations);
});

test("a copy of the log alone restores every output", async () => {
  const { data, exports } = unpack(releases.at(-1)!);
  const restored = newArchive();
  for (const part of ["format", "log"]) cpSync(join(data, part), join(restored.data, part), { recursive: true });
  await restored.runUntilIdle();
  const rows = await select(restored.data, "SELECT document, character, persona FROM assignments");
  expect(personasOf(rows)).toEqual(personasOf(exports.assignments));
  expect(await restored.exported("relations")).toHaveLength(exports.relations.length);
});

test.each(["status", "run", "demo", "rebuild"])("%s refuses a newer folder and leaves it untouched", async (name) => {
  const data = temporaryFolder({ format: "3\n" });
  expect(await attempt(name, "--data", data)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${data} has data format 3`),
  });
  expect(readdirSync(data)).toEqual(["format"]);
});
