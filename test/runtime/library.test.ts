import { EMPTY, from, lastValueFrom, NEVER, of, take, concat, throwError, toArray } from "rxjs";
import { expect, test } from "vitest";
import { extract, learnPersonas, learnRelations, type Update, valuesOf } from "../../runtime/index.js";
import { episode, summaries } from "../end-to-end/archive.js";

const all = <Item>(source) => lastValueFrom<Item[]>(source.pipe(toArray()));

/** What a topic holds once every update has been applied. */
function current(updates: Update[], name: string): any[] {
  const byKey = new Map(updates.filter(({ topic }) => topic === name).map(({ key, value }) => [key, value]));
  return [...byKey.values()].filter(Boolean);
}

test("a pipeline gives personas for what stands, and a dead letter for what cannot be read", async () => {
  const [kept, removed] = summaries;
  const input = [kept, removed, { id: "blank", text: " " }, { id: "bare" }, { remove: removed.id }];
  const updates = await all<Update>(from(input).pipe(extract("summary", { workers: 1 }), learnPersonas()));

  const [extraction, ...others] = current(updates, "extractions");
  expect([extraction.document, others]).toEqual([kept.id, []]);
  const assignments = current(updates, "persona-assignments");
  expect(assignments.map(({ character }) => character).sort()).toEqual(
    extraction.characters.map(({ name }) => name).sort(),
  );
  expect(assignments.some(({ persona }) => persona !== null)).toBe(true);
  expect(current(updates, "dead-letters")).toMatchObject([
    { document: "blank", cause: expect.stringContaining("empty") },
    { document: "bare", cause: expect.stringContaining("text or content") },
  ]);
});

test("a pipeline gives a vector for a pair that talks", async () => {
  const scripts = [1, 2].map((number) => ({ id: `e${number}`, series: "Slackwater", text: episode(number) }));
  const vectors = await all<any>(
    from(scripts).pipe(extract("script", { workers: 1 }), learnRelations(), valuesOf("relation-embeddings")),
  );
  expect(vectors).toContainEqual(expect.objectContaining({ series: "Slackwater", document: null }));
});

test.each([
  ["extract", () => extract("summary")],
  ["learnPersonas", () => learnPersonas()],
  ["learnRelations", () => learnRelations()],
])("%s completes with an empty source, and passes an error on", async (_, operator: any) => {
  expect(await all(EMPTY.pipe(operator(), valuesOf("persona-assignments")))).toEqual([]);
  await expect(all(throwError(() => new Error("upstream")).pipe(operator()))).rejects.toThrow("upstream");
});

test("personas come while the source is still open", async () => {
  const open = concat(of(summaries[0]), NEVER).pipe(extract("summary"), learnPersonas());
  expect(await all(open.pipe(valuesOf("persona-assignments"), take(1)))).toMatchObject([{ document: summaries[0].id }]);
});

test("a wrong option is an error that names it", async () => {
  await expect(all(EMPTY.pipe(learnPersonas({ personas: 1 })))).rejects.toThrow("personas");
});
