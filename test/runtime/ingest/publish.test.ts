import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Log } from "../../../pipelines/log.js";
import { decodeDocument } from "../../../schemas/document.js";
import { ingest } from "./ingesting.js";
import { attempt } from "../../support/cli.js";
import { temporaryFolder } from "../../support/folders.js";
import { temporaryLog } from "../../support/logs.js";

const SCRIPT = "INES: Halt.\nPAVEL: Why?\n";
const PROSE = "Renée guards a gate.";

const stored = async (log: Log, id: string) => decodeDocument((await log.lookUp("scripts", [id])).get(id)!.value!);

test("the same text again appends nothing, even from another place with other line ends", async () => {
  const log = temporaryLog();
  expect(await ingest(log, temporaryFolder({ "a.txt": SCRIPT }))).toEqual(["taken"]);
  const ends = await log.ends(["scripts"]);
  expect(await ingest(log, temporaryFolder({ "a.txt": SCRIPT.replaceAll("\n", "\r\n") }))).toEqual(["unchanged"]);
  expect(await log.ends(["scripts"])).toEqual(ends);
});

test("a file revises itself, but takes another file's id only with --replace", async () => {
  const log = temporaryLog();
  const first = temporaryFolder({ "a.txt": SCRIPT });
  const second = temporaryFolder({ "a.txt": "ODA: Hush.\nINES: No." });
  await ingest(log, first);
  writeFileSync(join(first, "a.txt"), `${SCRIPT}INES: Toll.`);
  expect(await ingest(log, first)).toEqual(["taken"]);
  expect((await ingest(log, second))[0]).toMatch(new RegExp(`^refused ${second}.*belongs to .*${first}.*--replace`));
  expect((await stored(log, "a")).text).toContain("Toll");
  expect(await ingest(log, second, { replace: true })).toEqual(["taken"]);
  expect((await stored(log, "a")).text).toContain("Hush");
});

test("an unreadable file neither keeps an id from a readable one nor takes it", async () => {
  const log = temporaryLog();
  const told = await ingest(log, temporaryFolder({ "a.srt": "", "a.txt": SCRIPT, "a.vtt": "" }));
  expect(told.map((line) => line.split(" ")[0])).toEqual(["refused", "taken", "refused"]);
  expect((await stored(log, "a")).text).toBe(SCRIPT);
});

test.each([
  ["a.txt", PROSE],
  ["a.csv", `title,plot\nGate,${PROSE}`],
])("unreadable %s is published as it is, and withdrawn once it is read under another identity", async (name, text) => {
  const log = temporaryLog();
  const bytes = Buffer.from(text, "latin1");
  const folder = temporaryFolder({ [name]: bytes });
  expect((await ingest(log, folder, { encoding: "utf-8" }))[0]).toMatch(/not valid UTF-8.*--encoding/);
  expect((await stored(log, "a")).content).toEqual(bytes);
  expect(await ingest(log, folder)).toEqual([expect.stringMatching(/replaces the script "a"/)]);
  expect([await log.count("scripts"), await log.count("summaries")]).toEqual([0, 1]);
});

test("a script that has lost its speakers does not quietly become a summary", async () => {
  const log = temporaryLog();
  const folder = temporaryFolder({ "a.txt": SCRIPT });
  await ingest(log, folder);
  writeFileSync(join(folder, "a.txt"), PROSE);
  expect((await ingest(log, folder))[0]).toMatch(/was a script and now reads as a summary/);
  expect(await ingest(log, folder, { kind: "summary" })).toEqual([expect.stringMatching(/replaces the script "a"/)]);
  expect([await log.count("scripts"), await log.count("summaries")]).toEqual([0, 1]);
});

test("a summary that yields no character is taken, and the user is told", async () => {
  const folder = temporaryFolder({ "a.txt": "The tide rises over the marsh and falls again.", "b.txt": PROSE });
  expect(await ingest(temporaryLog(), folder)).toEqual([
    expect.stringMatching(/a.txt: no character was found/),
    "taken",
  ]);
  expect((await attempt("extract", folder)).stderr).toMatch(/^\S+a.txt: no character was found in it\n$/);
});

test("the user is told of what has given names and yet yields no character", async () => {
  const folder = temporaryFolder({
    "a.txt": "The tide rises over the marshes of Georgia and falls again in Virginia.",
    "b.txt": "Marie rencontre Paul dans une gare. Elle lui donne une lettre pour Jean et il ne la lit pas.",
    "c.txt": "MARIE: Je ne sais pas ce que vous voulez.\nPAUL: Il est dans la gare avec une lettre.",
  });
  expect(await ingest(temporaryLog(), folder)).toEqual([
    expect.stringMatching(/a.txt: no character was found/),
    expect.stringMatching(/b.txt: it will be a dead letter: its text is not English/),
    expect.stringMatching(/c.txt: it will be a dead letter: its text is not English/),
  ]);
});

test("a document too large for the log is refused alone", async () => {
  const log = Object.assign(temporaryLog(), {
    sizeRefusal: ({ value }) => (value.length > 1000 ? "too large" : undefined),
  });
  const told = await ingest(log, temporaryFolder({ "a.txt": SCRIPT.repeat(100), "b.txt": SCRIPT }));
  expect(told).toEqual([expect.stringMatching(/too large/), "taken"]);
});

test("the command names each fault, reports a partial attribution, ends with counts and fails", async () => {
  const subtitles = "00:00:01,000 --> 00:00:02,000\nWho is it?\n\n00:00:03,000 --> 00:00:04,000\nINES: It is me!!";
  const folder = temporaryFolder({ "a.txt": SCRIPT, "b.txt": "", "c.png": "", "d.srt": subtitles });
  const cast = join(temporaryFolder({ "who.json": '["Ines"]' }), "who.json");
  const run = await attempt("ingest", folder, "--series", "Salt", "--cast", cast, "--data", temporaryFolder());
  expect(run.stdout).toBe("3 taken (2 scripts, 1 cast), 0 unchanged, 1 skipped, 1 refused\n");
  expect(run.stderr).toMatch(/refused .*b\.txt: it is empty\n.*\n.*d\.srt: 50% of its speech is attributed/);
  expect(run.status).toBe(1);
});
