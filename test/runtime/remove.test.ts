import { expect, test } from "vitest";
import { removeDocuments, removeSeries } from "../../runtime/commands/remove.js";
import { topics } from "../../schemas/topics.js";
import { message, texts } from "../pipelines/log-contract.js";
import { temporaryLog } from "../support/logs.js";
import { record } from "../support/records.js";

const document = (topic, id, series) => message(topic, id, JSON.stringify({ id, text: "x", series }));

async function archive() {
  const log = temporaryLog();
  await log.append([
    document("scripts", "pilot", "harbour"),
    document("summaries", "pilot", "harbour"),
    document("summaries", "film", null),
    message("scripts", "broken", "{"),
    topics.extractions.message(
      record(topics.extractions, { document: "broken", kind: "script", revision: "", series: "harbour" }),
    ),
    message("casts", "harbour", "{}"),
  ]);
  const left = () =>
    Promise.all(["scripts", "summaries", "casts"].map(async (topic: any) => Object.keys(await texts(log, topic))));
  return { log, left };
}

test("an unknown or ambiguous id removes nothing", async () => {
  const { log, left } = await archive();
  const before = await left();
  await expect(removeDocuments(log, ["film", "typo"])).rejects.toThrow('no document has the id "typo"');
  await expect(removeDocuments(log, ["film", "pilot"])).rejects.toThrow(/both have the id "pilot".*--kind/);
  await expect(removeSeries(log, "typo")).rejects.toThrow('no document is in the series "typo"');
  expect(await left()).toEqual(before);
});

test("a kind says which of two documents is meant", async () => {
  const { log, left } = await archive();
  expect(await removeDocuments(log, ["pilot", "film"], "summary")).toBe(2);
  expect(await left()).toEqual([["pilot", "broken"], [], ["harbour"]]);
});

test("a series goes with its cast, and with a document whose latest revision is unreadable", async () => {
  const { log, left } = await archive();
  expect(await removeSeries(log, "harbour")).toBe(3);
  expect(await left()).toEqual([[], ["film"], []]);
});
