import { appendFileSync, mkdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import type { Log } from "../../../pipelines/log.js";
import { removeDocuments, removeSeries } from "../../../runtime/commands/remove.js";
import { publish } from "../../../runtime/ingest/publish.js";
import { readPaths } from "../../../runtime/ingest/read-paths.js";
import { decodeDocument, toCast } from "../../../schemas/document.js";
import { documentTopics } from "../../../schemas/topics.js";
import { temporaryFolder } from "../../support/folders.js";
import { temporaryLog } from "../../support/logs.js";
import { idsIn, ingest } from "./ingesting.js";

const GATE = "INES: Halt, and show me your pass.\nPAVEL: Why should I show it to you?\n";
const MILL = "ODA: The wheel has stopped turning again.\nRUI: Then we grind the corn by hand.\n";
const HEIST = "Ines robs a bank and hides the money in a mill. Pavel betrays her.";
const VOYAGE = "Oda sails to an island, where she finds her brother and marries a pilot.";
const WATCHING = { keepRemovals: true };

const lines = (...records: object[]) => records.map((record) => JSON.stringify(record)).join("\n");
const table = (series: string) => `show,season,episode,plot\n${series},1,1,${HEIST}\n${series},1,2,"${VOYAGE}"`;
const summary = async (log: Log, id: string) => decodeDocument((await log.lookUp("summaries", [id])).get(id)!.value!);

function archive(files: Record<string, string>) {
  const folder = temporaryFolder(files);
  return { log: temporaryLog(), folder, at: (name: string) => join(folder, name) };
}

describe("two sources of one stated id", () => {
  const kinds: Record<string, Record<string, string>> = {
    tables: { "a.csv": `id,show,plot\n1,Alpha,${HEIST}`, "b.csv": `id,show,plot\n1,Beta,${HEIST}` },
    records: { "a.jsonl": lines({ id: 1, text: HEIST }), "b.jsonl": lines({ id: 1, text: VOYAGE }) },
    manifests: { "a.txt": HEIST, "b.txt": VOYAGE, "manifest.csv": "file,id\na.txt,1\nb.txt,1" },
  };

  test.each(Object.entries(kinds))("in %s are both named, in one run or two, and the first stays", async (_, files) => {
    const { log, folder, at } = archive(files);
    const [first, second] = Object.keys(files).map(at) as [string, string];
    const refusal = new RegExp(`^refused ${second}.*${first}`);
    expect(await ingest(log, folder)).toEqual(["taken", expect.stringMatching(refusal)]);
    expect(await ingest(log, second)).toEqual([expect.stringMatching(refusal)]);
    expect(await ingest(log, [second, first])).toEqual(["unchanged", expect.stringMatching(refusal)]);
    expect((await summary(log, "1")).source).toBe(first);
  });

  test("in one file are both named", async () => {
    const { log, folder } = archive({ "a.jsonl": lines({ id: 1, text: HEIST }, { id: 1, text: VOYAGE }) });
    expect((await ingest(log, folder, { replace: true }))[1]).toMatch(/line 2: .*line 1 is also "1"/);
  });

  test("are one work when the later file revises it, and the earlier one cannot undo that", async () => {
    const { log, at } = archive({
      "old.jsonl": lines({ id: 1, text: HEIST }),
      "new.jsonl": lines({ id: 1, text: `${HEIST} She flees.` }),
    });
    utimesSync(at("old.jsonl"), 1, 1);
    await ingest(log, at("old.jsonl"));
    expect(await ingest(log, at("new.jsonl"))).toEqual([
      expect.stringMatching(/it revises "1", which came from .*old/),
    ]);
    expect(await ingest(log, at("old.jsonl"))).toEqual([expect.stringMatching(/^refused/)]);
  });

  test("leave the good record alone when the other is broken", async () => {
    const { log, at } = archive({ "a.jsonl": lines({ id: 1, text: HEIST }), "b.jsonl": '{"id": 1, "text": "Oda' });
    await ingest(log, at("a.jsonl"));
    await ingest(log, at("b.jsonl"));
    expect((await summary(log, "1")).text).toBe(HEIST);
  });
});

describe("one file stays one document", () => {
  test("under any folder that is given, edited or not", async () => {
    const { log, folder, at } = archive({ "films/heist.txt": HEIST, "films/all.csv": `title,plot\nSea,"${VOYAGE}"` });
    await ingest(log, folder);
    expect(await ingest(log, at("films"))).toEqual(["unchanged", "unchanged"]);
    writeFileSync(at("films/heist.txt"), "Rui grinds corn.");
    expect(await ingest(log, at("films/heist.txt"))).toEqual(["taken"]);
    expect(await idsIn(log)).toEqual(["films/all/Sea", "films/heist"]);
  });

  test("when --series is added or changed, also for each row of a table", async () => {
    const { log, folder, at } = archive({ "a.txt": GATE, "b.csv": table("").replace("show", "x") });
    await ingest(log, folder);
    await ingest(log, folder, { series: "Slat" });
    appendFileSync(at("a.txt"), "INES: Toll.");
    expect((await ingest(log, folder, { series: "Salt" }))[0]).toMatch(/replaces the script "Slat\/a"/);
    expect(await idsIn(log)).toEqual(["Salt/a", "Salt/s01e01", "Salt/s01e02"]);
  });

  test("when its header or its table's column is corrected", async () => {
    const header = (series: string) => `Series: ${series}\nSeason: 2\nEpisode: 1\n${GATE}`;
    const { log, folder, at } = archive({ "a.txt": header("Slat"), "b.csv": table("Slat") });
    await ingest(log, folder);
    writeFileSync(at("a.txt"), header("Salt"));
    writeFileSync(at("b.csv"), table("Salt"));
    await ingest(log, folder);
    expect(await idsIn(log)).toEqual(["Salt/s02e01", "Salt/s01e01", "Salt/s01e02"]);
  });

  test("when its episodes are renumbered", async () => {
    const header = (episode: number) => `Series: Salt\nSeason: 1\nEpisode: ${episode}\n`;
    const { log, folder, at } = archive({ "a.txt": header(1) + GATE, "b.txt": header(2) + MILL });
    await ingest(log, folder);
    writeFileSync(at("a.txt"), header(2) + GATE);
    writeFileSync(at("b.txt"), header(3) + MILL);
    expect((await ingest(log, folder)).join()).not.toContain("refused");
    expect(await idsIn(log)).toEqual(["Salt/s01e02", "Salt/s01e03"]);
  });

  test("when it is renamed, and renamed back, but not when it is copied", async () => {
    const { log, at } = archive({ "a.txt": GATE, "copy.txt": GATE });
    await ingest(log, at("a.txt"), WATCHING);
    renameSync(at("a.txt"), at("b.txt"));
    await ingest(log, at("b.txt"), WATCHING);
    expect(await idsIn(log)).toEqual(["b"]);
    renameSync(at("b.txt"), at("a.txt"));
    await ingest(log, [at("a.txt"), at("copy.txt")], WATCHING);
    expect(await idsIn(log)).toEqual(["a", "copy"]);
  });

  test("when its folder is moved and it is edited, even beyond recognition", async () => {
    const { log, at } = archive({ "old/a.txt": GATE, "old/b.txt": HEIST, "old/c.txt": VOYAGE });
    await ingest(log, at("old"));
    renameSync(at("old"), at("new"));
    writeFileSync(at("new/a.txt"), MILL);
    appendFileSync(at("new/b.txt"), " She flees.");
    expect((await ingest(log, at("new"))).join()).not.toContain("refused");
    writeFileSync(at("new/c.txt"), "Rui grinds corn.");
    expect(await ingest(log, at("new/c.txt"))).toEqual(["taken"]);
    expect(await idsIn(log)).toEqual(["a", "b", "c"]);
  });
});

describe("nothing is lost", () => {
  test("when one file name serves for each new episode or export", async () => {
    const { log, folder, at } = archive({ "a.txt": GATE, "b.jsonl": lines({ id: "heist", text: HEIST }) });
    await ingest(log, folder, { series: "Salt", season: 1, episode: 1 });
    writeFileSync(at("a.txt"), MILL);
    writeFileSync(at("b.jsonl"), lines({ id: "voyage", text: VOYAGE }));
    await ingest(log, folder, { series: "Salt", season: 1, episode: 2 });
    expect(await idsIn(log)).toEqual(["Salt/s01e01", "Salt/s01e02", "heist", "voyage"]);
  });

  test("when rows of one table have one text", async () => {
    const { log, folder, at } = archive({ "a.csv": `title,plot\nOne,${HEIST}` });
    await ingest(log, folder);
    writeFileSync(at("a.csv"), `title,plot\nTwo,${HEIST}\nOne,${HEIST}`);
    await ingest(log, folder);
    expect(await idsIn(log)).toEqual(["a/One", "a/Two"]);
  });

  test("when another work has the name of a file that was deleted", async () => {
    const { log, at } = archive({ "one/a.txt": HEIST });
    await ingest(log, at("one"));
    rmSync(at("one"), { recursive: true });
    mkdirSync(at("two"));
    writeFileSync(at("two/a.txt"), VOYAGE);
    expect(await ingest(log, at("two"))).toEqual([expect.stringMatching(/^refused .*belongs to/)]);
  });
});

test("what was removed stays out of a watched folder until it changes, and `ingest` brings it back", async () => {
  const { log, folder, at } = archive({
    "Salt/S01E01.txt": GATE,
    "Salt/cast.json": '["Ines"]',
    "films/a.txt": HEIST,
    "b.jsonl": lines({ id: "voyage", text: VOYAGE }),
  });
  await ingest(log, folder);
  await removeDocuments(log, ["films/a", "voyage"]);
  await removeSeries(log, "Salt");
  await ingest(log, folder, WATCHING);
  await ingest(log, at("films"), WATCHING);
  expect([await idsIn(log), await log.count("casts")]).toEqual([[], 0]);
  appendFileSync(at("films/a.txt"), " She flees.");
  await ingest(log, folder, WATCHING);
  expect(await idsIn(log)).toEqual(["films/a"]);
  await ingest(log, folder);
  expect(await idsIn(log)).toEqual(["Salt/s01e01", "films/a", "voyage"]);
});

test("a series has its first spelling, in one run or several, until it is removed", async () => {
  const { log, at } = archive({
    "a/Grey's.Gate.S01E01.txt": GATE,
    "a/greys.gate.s01e02.txt": MILL,
    "b/GREY’S_GATE_1x03.txt": GATE + MILL,
    "b/greys-gate.cast.json": '["Ines"]',
  });
  await ingest(log, at("a"));
  await ingest(log, at("b"));
  expect(await idsIn(log)).toEqual([1, 2, 3].map((episode) => `Grey's Gate/s01e0${episode}`));
  expect((await log.lookUp("casts", ["Grey's Gate"])).size).toBe(1);
  await removeSeries(log, "Grey's Gate");
  await ingest(log, at("b"));
  expect(await idsIn(log)).toEqual(["GREY’S GATE/s01e03"]);
});

test.each([
  ["summary:heist", "taken", undefined],
  ["summary:hiest", "refused", /no summary has the id "hiest"/],
  ["script:heist", "refused", /give --series "summary:heist"/],
  ["heist", "refused", /give --series "summary:heist"/],
  ["script:Salt/s01e01", "refused", /give --series "Salt"/],
  ["salt", "taken", undefined],
  ["Pepper", "taken", /no file of the series "Pepper" has been ingested yet/],
])("a cast for %s is %s", async (series, status, remark) => {
  const { log, folder } = archive({ "heist.txt": HEIST, "Salt/S01E01.txt": GATE });
  await ingest(log, folder);
  const cast = { type: "cast" as const, place: "cast.csv", cast: toCast({ series, members: [{ name: "Ines" }] }) };
  const { value } = await publish(log, [cast]).next();
  expect(value).toMatchObject({ status, remark: remark && expect.stringMatching(remark) });
  expect(await log.count("casts")).toBe(status === "taken" ? 1 : 0);
});

test("documents that were stored with no origins are left as they are, and are known by their files", async () => {
  const { log, folder, at } = archive({ "films/a.txt": HEIST, "The.Gate.S01E01.txt": GATE, "b.csv": table("Salt") });
  for await (const item of readPaths([folder])) {
    if (item.type === "document") await log.append([documentTopics[item.kind].message(item.document)]);
  }
  const [ids, ends] = [await idsIn(log), await log.ends(["scripts", "summaries"])];
  expect(new Set(await ingest(log, [folder, at("films/a.txt")]))).toEqual(new Set(["unchanged"]));
  expect(await log.ends(["scripts", "summaries"])).toEqual(ends);
  renameSync(at("The.Gate.S01E01.txt"), at("the.gate.s01e02.txt"));
  writeFileSync(at("b.csv"), table("Sand"));
  await ingest(log, folder);
  expect(await idsIn(log)).toEqual(ids.map((id) => id.replace("Gate/s01e01", "Gate/s01e02").replace("Salt", "Sand")));
});
