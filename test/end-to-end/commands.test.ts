import { join } from "node:path";
import { expect, test } from "vitest";
import { attempt, dramatis, jsonLines, start } from "../support/cli.js";
import { temporaryFolder } from "../support/folders.js";
import { episode, eventually, newArchive, summaries } from "./archive.js";

test("the demo shows personas as they come, ends with a summary, and leaves every output to export", async () => {
  const archive = newArchive();
  const printed = await archive.command("demo", "--until-idle");
  expect(printed).toMatch(
    /First personas[^]*The commonest personas[^]*regulars[^]*commonest relationships[^]* 0 dead letters/,
  );

  const [largest] = (await archive.exported("profiles")).sort((a, b) => b.size - a.size);
  expect(printed).toContain(largest.name);
  const csv = await archive.command("export", "assignments", "--format", "csv");
  expect(csv).toMatch(/^document,kind,character,persona,probability,/);
  expect(csv.trimEnd().split("\r\n")).toHaveLength(1 + (await archive.status()).appearances);
  expect(await archive.command("export", "relations", "--format", "graphml")).toMatch(/<graphml[^]*<edge /);
  expect(await archive.command("status")).toMatch(/Lag +extract 0, personas 0, relations 0, sink 0/);

  // What samples/README.md says of the series.
  expect(printed).toMatch(/Lucian Thorne .*Caregiver.*was Schemer/);
  expect(printed).toMatch(/Hattie Lund .*Romantic.*was Stickler/);
  const record = await archive.command("show", "Slackwater");
  for (const persona of ["Commander", "Mentor", "Novice", "Tyrant"]) expect(record).toContain(`  ${persona} (`);
  for (const tie of ["father of Ines", "teacher of Pip", "friend of Lucian", "sister of Lucian", "lover of Ines"])
    expect(record).toContain(tie);
  const turns = (await archive.exported("relations"))
    .filter(({ subject, object }) => subject < object)
    .flatMap(({ subject, turningPoints }) => (turningPoints ?? []).map(({ to }: any) => `${subject} ${to}`));
  expect(turns.sort()).toEqual(["Augusta Greer enemy", "Hattie Lund lover"]);
});

test("the demo serves its page until it is stopped", async () => {
  const demo = start(["demo", "--port", "0", "--data", temporaryFolder()]);
  await eventually(() => demo.output.stdout).toContain("Ctrl-C");
  const response = await fetch(/http:\S+/.exec(demo.output.stdout)![0]);
  expect(await response.text()).toContain("<title>");
  demo.child.kill("SIGINT");
  expect(await demo.ended).toMatchObject({ status: 0, stderr: "" });
});

test("the demo will not mix its samples into an archive", async () => {
  const archive = newArchive();
  await archive.ingest("summary", [{ id: "mine", text: "Mara sails." }]);
  expect(await attempt("demo", "--data", archive.data)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("holds an archive"),
  });
  expect(await archive.status()).toMatchObject({ summaries: 1, scripts: 0 });
});

test("tail follows a topic, removals included", async () => {
  const archive = newArchive();
  const tail = start(["tail", "dramatis.summaries", "--data", archive.data]);
  await archive.ingest("summary", summaries.slice(0, 1));
  await eventually(() => tail.output.stdout).toContain("\n");
  await archive.command("remove", summaries[0].id);
  await eventually(() => tail.output.stdout).toContain("deleted");
  expect(jsonLines(tail.output.stdout)).toMatchObject([
    { text: summaries[0].text },
    { key: summaries[0].id, deleted: true },
  ]);
});

test("run --watch takes the files that are there", async () => {
  const archive = newArchive();
  await archive.runUntilIdle(
    "--roles",
    "extract",
    "--watch",
    temporaryFolder({ "s02e05.txt": episode(1) }),
    "--series",
    "Quay",
  );
  expect(jsonLines(await archive.command("tail", "extractions", "--no-follow"))).toMatchObject([
    { document: "Quay/s02e05" },
  ]);
});

test("extract prints what it can read, in order, and names what it cannot", async () => {
  const folder = temporaryFolder({ "a.txt": episode(1), "b.txt": "", "c.txt": episode(2) });
  const { status, stdout, stderr } = await attempt("extract", folder, "--kind", "script");
  expect(jsonLines(stdout).map(({ document }) => document)).toEqual(["a", "c"]);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(join(folder, "b.txt")) });
});

test.each([
  [["status", "--data", "no-such-folder"], "there is no data folder at no-such-folder"],
  [["tail", "gossip"], 'there is no topic "gossip"'],
  [["export", "profiles", "--format", "graphml"], "Only relations can be GraphML"],
  [["remove"], "give either ids or --series"],
  [["run", "--roles", "dance"], "--roles: "],
])("dramatis %j fails with a message and no stack trace", async (args, message) => {
  const { status, stderr } = await start(args, { DRAMATIS_DATA: temporaryFolder() }).ended;
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining(message) });
  expect(stderr).not.toMatch(/^\s+at /m);
});

test("help lists every command", async () => {
  const listed = (await dramatis("--help")).match(/(?<=^ {2})[a-z]+/gm);
  const promised = [
    "demo",
    "ingest",
    "run",
    "status",
    "tail",
    "export",
    "remove",
    "extract",
    "parse",
    "fit",
    "evaluate",
  ];
  expect(listed).toEqual(expect.arrayContaining(promised));
});
