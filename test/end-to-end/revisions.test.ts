import { join } from "node:path";
import { expect, test } from "vitest";
import { topics } from "../../schemas/topics.js";
import { attempt } from "../support/cli.js";
import { temporaryFolder } from "../support/folders.js";
import { temporaryLog } from "../support/logs.js";
import { episode, newArchive, select, summaries } from "./archive.js";

const OUTPUTS = ["assignments", "characters", "profiles", "relations", "archetypes", "dead-letters"];

const film = (name: string) => ({
  id: "film",
  text: `${name} Quill robs a bank, shoots the guard and flees the city. She hides in a barn. The police arrest ${name}.`,
});
const scripts = [1, 2].map((number) => ({
  id: `e${number}`,
  series: "Slackwater",
  episode: number,
  text: episode(number),
}));

test("the same document twice changes nothing, a revision replaces it, and removal takes it out of every output", async () => {
  const archive = newArchive();
  const log = temporaryLog(archive.data);
  const outputEnds = () =>
    log.ends([
      "persona-assignments",
      "persona-characters",
      "persona-profiles",
      "relation-embeddings",
      "relation-archetypes",
      "models",
    ]);
  const everything = async () => {
    const exports = await Promise.all(OUTPUTS.map(archive.exported));
    const views = ["works", "assignments", "characters", "personas", "relations", "archetypes"];
    const rows = await select(
      archive.data,
      views.map((view) => `SELECT toString(tuple(*)) FROM ${view}`).join(" UNION ALL "),
    );
    return [JSON.stringify(exports), JSON.stringify(rows)];
  };

  await archive.ingest("summary", [film("Anna"), ...summaries.slice(0, 5)]);
  await archive.ingest("script", scripts);
  await archive.runUntilIdle();
  for (const output of await everything())
    expect(output).toMatch(/Anna Quill(?=.*Slackwater)|Slackwater(?=.*Anna Quill)/);
  expect(await archive.exported("relations")).not.toEqual([]);

  const settled = await outputEnds();
  expect(await archive.ingest("script", scripts)).toMatch(/^0 taken, 2 unchanged/);
  // An outside producer makes no such check, so the roles themselves must see that nothing changed.
  for (const entry of (await log.lookUp("scripts", ["e1"])).values()) await log.repeat(entry);
  for (const entry of (await log.lookUp("summaries", ["film"])).values()) await log.repeat(entry);
  await archive.runUntilIdle();
  expect(await outputEnds()).toEqual(settled);

  await archive.ingest("summary", [film("Berta")]);
  await archive.runUntilIdle();
  for (const output of await everything()) {
    expect(output).toContain("Berta Quill");
    expect(output).not.toContain("Anna Quill");
  }

  await archive.command("remove", "film");
  await archive.command("remove", "--series", "Slackwater");
  await archive.runUntilIdle();
  for (const output of await everything()) expect(output).not.toMatch(/Berta Quill|Slackwater/);
  expect(await archive.status()).toMatchObject({
    documents: 5,
    lag: { extract: 0, personas: 0, relations: 0, sink: 0 },
  });
});

test("empty, binary and malformed documents are dead letters that name their cause, and the stream goes on", async () => {
  const archive = newArchive();
  const roles = ["--roles", "extract,personas"];
  await archive.ingest("summary", [film("Anna")]);
  await archive.runUntilIdle(...roles);

  const files = temporaryFolder({
    "empty.txt": "",
    "binary.txt": Buffer.from([0, 159, 146, 150, 0, 1]),
    "good.txt": episode(1),
  });
  const ingested = await attempt("ingest", files, "--kind", "script", "--data", archive.data);
  expect(ingested).toMatchObject({ status: 1, stderr: expect.stringContaining(join(files, "empty.txt")) });
  await temporaryLog(archive.data).append([
    { topic: topics.summaries.name, key: "film", value: Buffer.from('{"id": "film", ') },
  ]);
  await archive.runUntilIdle(...roles);

  expect(await archive.exported("dead-letters")).toMatchObject([
    { document: "binary", kind: "script", cause: expect.stringMatching(/binary|UTF-8/i) },
    { document: "empty", kind: "script", cause: expect.stringContaining("empty") },
    { document: "film", kind: "summary", cause: expect.stringContaining("JSON"), original: btoa('{"id": "film", ') },
  ]);
  const assignments = await archive.exported("assignments");
  expect(new Set(assignments.map(({ document }) => document))).toEqual(new Set(["film", "good"]));

  await archive.ingest("summary", [film("Berta")]);
  await archive.command("remove", "empty");
  await archive.runUntilIdle(...roles);
  expect(await archive.exported("dead-letters")).toMatchObject([{ document: "binary" }]);
});
