import { expect, onTestFinished, test } from "vitest";
import type { Log } from "../../pipelines/log.js";
import { subscribe, type SubscriberSettings } from "../../runtime/library/subscriber.js";
import { topics } from "../../schemas/topics.js";
import { record } from "../support/records.js";

const character = (name: string, series: string, persona: number) =>
  topics.characters.message(
    record(topics.characters, {
      scope: series,
      series,
      character: name,
      persona,
      appearances: 1,
      tuples: 9,
      modelVersion: 1,
    }),
  );

const vector = (subject: string, modelVersion: number, fields: object = {}) =>
  topics.relationEmbeddings.message(
    record(topics.relationEmbeddings, { series: "harbour", subject, object: "Z", bigrams: 5, modelVersion, ...fields }),
  );

const complete = (modelVersion: number) =>
  topics.status.message(record(topics.status, { role: "relations", modelVersion }));

const removal = (message: ReturnType<typeof vector>) => ({ ...message, value: null });

/** Gives the next changes, each in a few words. */
function taker(changes: AsyncIterable<any>) {
  const iterator = changes[Symbol.asyncIterator]();
  const named = (value: any) =>
    value.subject ? `${value.subject}@${value.modelVersion}` : `${value.character}=${value.persona}`;
  return async (count: number) => {
    const taken = [];
    while (taken.length < count) {
      const { type, key, value, vectors } = (await iterator.next()).value;
      const subjects = vectors
        ? [...vectors.values()].map(named).sort()
        : value
          ? [named(value)]
          : key
            ? [JSON.parse(key)[1]]
            : [];
      taken.push([type, ...subjects].join(" "));
    }
    return taken;
  };
}

export function subscriberContract(newLog: () => Promise<{ log: Log; settings: SubscriberSettings }>): void {
  async function open() {
    const { log, settings } = await newLog();
    const subscriber = await subscribe(settings);
    onTestFinished(() => subscriber.close());
    return { log, subscriber };
  }

  test("a late subscriber gets the current state, and then each record that enters or leaves its filter", async () => {
    const { log, subscriber } = await open();
    await log.append([
      character("Gone", "harbour", 1),
      character("Mara", "harbour", 2),
      character("Ivo", "harbour", 1),
    ]);
    await log.append([
      removal(character("Gone", "harbour", 1)),
      character("Mara", "harbour", 1),
      character("Ivo", "harbour", 7),
    ]);
    await log.append([character("Far", "desert", 1)]);
    const next = taker(subscriber.characters({ series: "harbour", persona: [1, 2] }));
    expect(await next(2)).toEqual(["set Mara=1", "caught-up"]);

    await log.append([
      removal(character("Far", "desert", 1)),
      character("Mara", "harbour", 7),
      character("Ivo", "harbour", 2),
    ]);
    expect(await next(2)).toEqual(["left Mara=7", "set Ivo=2"]);
    await log.append([removal(character("Mara", "harbour", 7)), removal(character("Ivo", "harbour", 2))]);
    expect(await next(1)).toEqual(["deleted Ivo"]);
  });

  test("subscriptions to empty topics catch up, and end when the subscriber closes", async () => {
    const { subscriber } = await open();
    const seen: string[] = [];
    const loops = [subscriber.assignments(), subscriber.profiles(), subscriber.relations()].map(async (changes) => {
      for await (const { type } of changes) seen.push(type);
    });
    await expect.poll(() => seen, { timeout: 60_000 }).toEqual(["caught-up", "caught-up", "caught-up"]);
    await subscriber.close();
    await Promise.all(loops);
  });

  test("relation vectors switch version all at once, whichever topic is read first", async () => {
    const { log, subscriber } = await open();
    const episode = (version: number) => vector("Episode", version, { document: "e1" });
    await log.append([vector("A", 1), vector("B", 1), episode(1), vector("Far", 1, { series: "desert" }), complete(1)]);
    const next = taker(subscriber.relations({ series: "harbour" }));
    expect(await next(2)).toEqual(["version A@1 B@1 Episode@1", "caught-up"]);

    const second = next(1);
    for (const message of [vector("A", 2), vector("B", 2), complete(2)]) await log.append([message]);
    expect(await second).toEqual(["version A@2 B@2"]);
    await log.append([episode(2), removal(vector("B", 2)), vector("C", 2), complete(2)]);
    expect(await next(3)).toEqual(["set Episode@2", "deleted B", "set C@2"]);

    const third = next(1);
    for (const message of [complete(3), vector("A", 3), vector("C", 3)]) await log.append([message]);
    expect(await third).toEqual(["version A@3 C@3"]);
  });
}
