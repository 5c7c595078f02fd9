import { lastValueFrom, takeWhile } from "rxjs";
import { expect, test } from "vitest";
import type { Job } from "../../operators/extract.js";
import { EXTRACTOR_VERSION } from "../../operators/extractor-version.js";
import { extractPipeline } from "../../pipelines/extract.js";
import { Flow } from "../../pipelines/flow.js";
import type { Log } from "../../pipelines/log.js";
import { countOutdated } from "../../pipelines/reextraction-progress.js";
import { currentValues } from "../../pipelines/snapshot.js";
import { decodeDocument, revisionOf, toDocument } from "../../schemas/document.js";
import { topics } from "../../schemas/topics.js";
import { temporaryLog, untilIdle } from "../support/logs.js";
import { record } from "../support/records.js";

/** Two fill a slice. */
const summary = (id: string, text = "old") => topics.summaries.message(toDocument({ id, text: text.padEnd(70_000) }));
const IDS = ["a", "b", "c", "d", "e", "f"];

/** An extractor of some version, which gives the text as the title and cannot read the text that it is told to refuse. */
function extractorOf(extractorVersion: number, refused = "", before = async (_ids: string[]) => {}) {
  const seen: string[] = [];
  const outcomeOf = ({ id, kind, bytes }: Job) => {
    const document = decodeDocument(bytes);
    const title = document.text!.trim();
    const fields = { document: id, kind, revision: revisionOf(document), title, extractorVersion };
    return title === refused
      ? { cause: "unreadable" }
      : { extraction: topics.extractions.codec.encode(record(topics.extractions, fields)) };
  };
  async function extract(jobs: readonly Job[]) {
    const ids = jobs.map(({ id }) => id);
    seen.push(...ids);
    await before(ids);
    return jobs.map(outcomeOf);
  }
  return { seen, extract };
}

const pipeline = (log: Log, extractor: ReturnType<typeof extractorOf>, inputDone = Promise.resolve()) =>
  log.work("extract", (claim) => {
    const flow = new Flow(claim, { ...untilIdle(log).lifetime, inputDone });
    return extractPipeline({ log, claim, flow, extractor, sizeRefusal: () => undefined, now: Date.now });
  });

/** As a release that knew nothing of versions left it. */
async function earlierArchive(...batches: ReturnType<typeof summary>[][]): Promise<Log> {
  const log = temporaryLog();
  for (const batch of batches) {
    await log.append(batch);
    await lastValueFrom(pipeline(log, extractorOf(1, "hard")));
  }
  await log.append(["scripts:0", "summaries:0"].map(topics.reextractions.tombstone));
  return log;
}

const stored = async (log: Log) =>
  (await currentValues(log, topics.extractions))
    .map((each) => `${each.document} ${each.title} ${each.extractorVersion}`)
    .sort();

test("stored documents are extracted again once, and keep the time at which they arrived", async () => {
  const log = await earlierArchive(IDS.map((id) => ({ ...summary(id), timestamp: 1234 })));
  expect(await countOutdated(log)).toBe(6);
  const extractor = extractorOf(EXTRACTOR_VERSION);
  await lastValueFrom(pipeline(log, extractor));
  await lastValueFrom(pipeline(log, extractor));
  expect(extractor.seen).toEqual(IDS);
  expect(await stored(log)).toEqual(IDS.map((id) => `${id} old ${EXTRACTOR_VERSION}`));
  expect([...(await log.lookUp("extractions", ['["summary","a"]'])).values()]).toMatchObject([{ timestamp: 1234 }]);
  expect(await countOutdated(log)).toBe(0);
});

test("a new archive has nothing to extract again", async () => {
  const log = temporaryLog();
  await log.append(IDS.map((id) => summary(id)));
  await lastValueFrom(pipeline(log, extractorOf(EXTRACTOR_VERSION)));
  expect(await countOutdated(log)).toBe(0);
});

test("after a crash it goes on from its last commit", async () => {
  const log = await earlierArchive(IDS.map((id) => summary(id)));
  const hasNoExtraction = ({ messages }: any) => messages.every(({ topic }: any) => topic !== "extractions");
  const hangs = async (ids: string[]) => (ids.includes("c") ? new Promise<void>(() => {}) : undefined);
  await lastValueFrom(pipeline(log, extractorOf(EXTRACTOR_VERSION, "", hangs)).pipe(takeWhile(hasNoExtraction, true)));
  expect(await countOutdated(log)).toBe(4);
  const extractor = extractorOf(EXTRACTOR_VERSION);
  await lastValueFrom(pipeline(log, extractor));
  expect(extractor.seen).toEqual(["c", "d", "e", "f"]);
});

test("new input goes first, and a revision or removal that comes meanwhile is not overwritten", async () => {
  const log = await earlierArchive(IDS.map((id) => summary(id)));
  let finishInput!: () => void;
  const interfere = async (ids: string[]) => {
    if (ids.join() !== "a,b") return;
    await log.append([summary("a", "new"), topics.summaries.tombstone("b"), summary("z", "new")]);
    await expect.poll(() => stored(log)).toContain(`z new ${EXTRACTOR_VERSION}`);
    finishInput();
  };
  const extractor = extractorOf(EXTRACTOR_VERSION, "", interfere);
  await lastValueFrom(pipeline(log, extractor, new Promise((resolve) => (finishInput = resolve))));
  expect(extractor.seen).toEqual(["a", "b", "a", "z", "c", "d", "e", "f"]);
  expect((await stored(log)).map((each) => each.slice(0, 5))).toEqual([
    "a new",
    "c old",
    "d old",
    "e old",
    "f old",
    "z new",
  ]);
});

test("what an earlier extractor refused is tried again, and what this one refuses keeps its extraction", async () => {
  const log = await earlierArchive([summary("a", "hard"), summary("b", "lost")]);
  await lastValueFrom(pipeline(log, extractorOf(EXTRACTOR_VERSION, "lost")));
  expect(await stored(log)).toEqual([`a hard ${EXTRACTOR_VERSION}`, "b lost 1"]);
  expect(await currentValues(log, topics.deadLetters)).toMatchObject([{ document: "b", cause: "unreadable" }]);
});
