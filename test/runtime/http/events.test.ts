import { expect, onTestFinished, test } from "vitest";
import { EventFeed } from "../../../runtime/http/event-feed.js";
import { EVENT_TOPICS } from "../../../schemas/api.js";
import { keyOf } from "../../../schemas/keys.js";
import { topics } from "../../../schemas/topics.js";
import { assignment } from "../../support/archive.js";
import { temporaryLog } from "../../support/logs.js";
import { servedArchive } from "../../support/serving.js";

const { log, serve } = await servedArchive([assignment("e1", "Mara", { series: "harbour" })]);
const url = await serve();

/** Gives the next record's event at each call. */
function eventsOf(chunks: AsyncIterable<Uint8Array>) {
  async function* parse() {
    const decoder = new TextDecoder();
    let rest = "";
    for await (const chunk of chunks) {
      const frames = (rest + decoder.decode(chunk, { stream: true })).split("\n\n");
      rest = frames.pop()!;
      for (const frame of frames) {
        const [, id, event, data] = /^id: (.*)\nevent: (.*)\ndata: (.*)$/.exec(frame)!;
        if (event !== "position") yield { id, event, ...JSON.parse(data!) };
      }
    }
  }
  const events = parse();
  return async () => (await events.next()).value;
}

async function open(query: string, lastId?: string) {
  const reading = new AbortController();
  onTestFinished(() => reading.abort());
  const headers: Record<string, string> = lastId ? { "last-event-id": lastId } : {};
  const response = await fetch(`${url}/api/events?${query}`, { headers, signal: reading.signal });
  return { status: response.status, next: eventsOf(response.body as never) };
}

test("a reader gets the current state, then changes and removals, and resumes just after any event", async () => {
  const { next } = await open("from=start");
  expect(await next()).toMatchObject({ event: "persona-assignments", value: { character: "Mara" } });
  const forged = "Ivo\n\nevent: forged";
  await log.append([
    assignment("e1", forged),
    assignment("e1", "Tam"),
    topics.assignments.tombstone(keyOf("script", "e1", "Mara")),
  ]);
  const events = [await next(), await next(), await next()];
  expect(events.map(({ value }) => value && value.character)).toEqual([forged, "Tam", null]);
  const resumed = await open("from=start", events[0].id);
  expect([await resumed.next(), await resumed.next()]).toEqual(events.slice(1));
});

test("a reader gets only what is new, of its series", async () => {
  const { next } = await open("series=harbour&topics=persona-assignments,persona-characters");
  await log.append([
    assignment("film", "Agnes"),
    assignment("d1", "Ro", { series: "dunes" }),
    assignment("e2", "Mara", { series: "harbour" }),
  ]);
  expect((await next()).value).toMatchObject({ document: "e2" });
});

test("an id or a topic that this log cannot have is refused", async () => {
  expect((await open("", "persona-assignments:0=999999")).status).toBe(409);
  expect((await open("", "nonsense")).status).toBe(400);
  expect((await open("topics=scripts")).status).toBe(400);
});

test("a stalled reader holds up nobody, and misses nothing though the feed has let its events go", async () => {
  const own = temporaryLog();
  const feed = new EventFeed(own, {}, 1000);
  const reading = new AbortController();
  onTestFinished(() => {
    reading.abort();
    feed.close();
  });
  const [keen, stalled] = [0, 1].map(() => eventsOf(feed.read({}, { topics: EVENT_TOPICS }, reading.signal)));
  const names = Array.from({ length: 30 }, (_, index) => `name ${index}`);
  for (const [index, name] of names.entries()) {
    await own.append([assignment("e1", name)]);
    expect((await keen!()).value.character).toBe(name);
    if (index === 0) expect((await stalled!()).value.character).toBe(name);
  }
  for (const name of names.slice(1)) expect((await stalled!()).value.character).toBe(name);
  await own.append([assignment("e1", "live again")]);
  expect((await stalled!()).value.character).toBe("live again");
});
