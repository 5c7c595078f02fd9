import { EMPTY, lastValueFrom, NEVER, of, Subject, throwError, toArray } from "rxjs";
import { expect, test } from "vitest";
import { extractDocuments, type Extractor } from "../../operators/extract.js";
import { topics } from "../../schemas/topics.js";

const submission = (key, text, more = {}) => ({
  topic: "summaries" as const,
  partition: 0,
  offset: 7,
  timestamp: 1234,
  key,
  value: text === null ? null : Buffer.from(text),
  ...more,
});

const echo: Extractor = {
  extract: async (jobs) =>
    jobs.map(({ bytes }) => (`${bytes}`.startsWith("bad") ? { cause: "it is bad" } : { extraction: bytes })),
};

async function messagesOf(submitted, sizeRefusal?) {
  return (await lastValueFrom(of({ items: [submitted] }).pipe(extractDocuments(echo, sizeRefusal)))).items;
}

async function deadLetterOf(submitted, sizeRefusal?) {
  const messages = await messagesOf(submitted, sizeRefusal);
  expect(messages.map(({ topic }) => topic)).toEqual(["dead-letters"]);
  return topics.deadLetters.codec.decode(messages[0].value!);
}

test.each(["text", null])("a success or a removal (%s) clears the document's dead letter", async (text) => {
  const key = '["summary","a"]';
  expect(await messagesOf(submission("a", text))).toEqual([
    { topic: "extractions", key, value: text && Buffer.from(text), timestamp: 1234 },
    { topic: "dead-letters", key, value: null },
  ]);
});

test("an unreadable revision is a dead letter with its bytes and origin, and leaves the extraction alone", async () => {
  expect(await deadLetterOf(submission("a", "bad"))).toEqual({
    document: "a",
    kind: "summary",
    cause: "it is bad",
    topic: "summaries",
    partition: 0,
    offset: 7,
    original: Buffer.from("bad"),
  });
});

test("a dead letter too large to hold its bytes points to them", async () => {
  expect(await deadLetterOf(submission("a", "bad".repeat(200_000)))).toMatchObject({ original: null, offset: 7 });
});

test("a record with no key, one that the log distrusts and one whose result cannot fit are dead letters", async () => {
  expect(await deadLetterOf(submission(null, "text"))).toMatchObject({
    document: "summaries:0@7",
    cause: expect.stringContaining("no key"),
  });
  expect((await deadLetterOf(submission("a", null, { fault: "wrong partition" }))).cause).toBe("wrong partition");
  const sizeRefusal = ({ value }) => (value.length > 1000 ? "it is too large" : undefined);
  expect(await deadLetterOf(submission("a", "x".repeat(1001)), sizeRefusal)).toMatchObject({
    cause: "its extraction cannot be stored: it is too large",
    original: null,
  });
});

test("batches start together and come out in input order, empty ones too", async () => {
  const finishers = [];
  const manual: Extractor = {
    extract: (jobs) => new Promise((done) => finishers.push(() => done(echo.extract(jobs)))),
  };
  const batches = [[submission("a", "1")], [], [submission("a", "2")]].map((items, bytes) => ({
    items,
    progress: { bytes } as any,
  }));
  const results = lastValueFrom(of(...batches).pipe(extractDocuments(manual), toArray()));
  expect(finishers).toHaveLength(3);
  for (const finish of finishers.reverse()) finish();
  expect((await results).map(({ items, progress }) => [progress!.bytes, items[0]?.value?.toString()])).toEqual([
    [0, "1"],
    [1, undefined],
    [2, "2"],
  ]);
});

test("it follows its source when that is empty, silent, failing or dropped", async () => {
  const operator = extractDocuments(echo);
  expect(await lastValueFrom(EMPTY.pipe(operator, toArray()))).toEqual([]);
  expect(NEVER.pipe(operator).subscribe().closed).toBe(false);
  await expect(lastValueFrom(throwError(() => new Error("lost")).pipe(operator))).rejects.toThrow("lost");
  const source = new Subject<any>();
  source.pipe(operator).subscribe().unsubscribe();
  expect(source.observed).toBe(false);
});
