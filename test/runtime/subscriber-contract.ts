import { expect, onTestFinished, test } from "vitest";
import type { Log } from "../../pipelines/log.js";
import { subscribe, type SubscriberSettings } from "../../runtime/library/subscriber.js";
import { type Message, topics } from "../../schemas/topics.js";
import { assignment } from "../support/archive.js";
import { record } from "../support/records.js";

const character = (name: string, series: string, persona: number, fields: object = {}) =>
  topics.characters.message(
    record(topics.characters, {
      scope: series,
      series,
      character: name,
      persona,
      appearances: 1,
      tuples: 9,
      modelVersion: 1,
      ...fields,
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

  test("a filter may name a persona, or a kind of relationship", async () => {
    const { log, subscriber } = await open();
    const kinds = (probability: number) => ({ kinds: [{ kind: "enemy", probability }] });
    await log.append([
      character("Mara", "harbour", 1, { personaName: "Commander" }),
      character("Ivo", "harbour", 2, { personaName: "Schemer" }),
      vector("A", 1, kinds(0.9)),
      vector("B", 1, kinds(0.2)),
      complete(1),
    ]);
    expect(await taker(subscriber.characters({ persona: "commander" }))(2)).toEqual(["set Mara=1", "caught-up"]);
    const enemies = taker(subscriber.relations({ kind: "enemy" }));
    expect(await enemies(2)).toEqual(["version A@1", "caught-up"]);
    await log.append([vector("A", 1, kinds(0.1)), vector("B", 1, kinds(0.8))]);
    expect(await enemies(2)).toEqual(["deleted A", "set B@1"]);
    expect(() => subscriber.relations({ kind: "foe" as any })).toThrow('there is no kind "foe"');
  });

  test("the news tells each arrival, shift and turn once, and nothing that was already so", async () => {
    const { log, subscriber } = await open();
    const shift = (document: string, from: number, to: number) => ({ document, kind: "script", from, to });
    const turn = (document: string) => ({
      ...shift(document, 0, 0),
      from: "friend",
      to: "lover",
      warmthBefore: 0,
      warmthAfter: 1,
    });
    const appearance = (name: string, series = "harbour") => assignment("e9", name, { series });
    await log.append([
      character("Mara", "harbour", 2, { shifts: [shift("e2", 1, 2)] }),
      character("Ghost", "harbour", 1, { appearances: 0 }),
    ]);
    const events = subscriber.news({ series: "harbour" })[Symbol.asyncIterator]();
    const after = async (...messages: Message[]) => {
      await log.append(messages);
      return (await events.next()).value;
    };
    expect((await events.next()).value).toEqual({ type: "caught-up" });

    await log.append([
      character("Mara", "harbour", 2, { shifts: [shift("e3", 1, 2)] }),
      character("a cook", "harbour", 1, { walkOn: true }),
      character("Far", "desert", 1),
      character("Mara Voss", "harbour", 2, { aliases: ["Mara"] }),
      appearance("Mara Voss"),
      appearance("Mara"),
      appearance("a cook"),
      appearance("Far", "desert"),
    ]);
    expect(await after(appearance("Ghost"), character("Ghost", "harbour", 1))).toMatchObject({
      sentence: "Ghost is new.",
      document: "e9",
    });
    expect(await after(vector("A", 1, { turningPoints: [turn("e7")] }))).toMatchObject({
      sentence: "A and Z go from friends to lovers.",
    });
    await log.append([
      vector("A", 2, { turningPoints: [turn("e8")] }),
      appearance("Ghost"),
      character("Ghost", "harbour", 2),
    ]);
    const shifts = [shift("e3", 1, 2), shift("e8", 2, 1)];
    expect(await after(character("Mara", "harbour", 1, { shifts }))).toMatchObject({
      type: "persona-shift",
      document: "e8",
      to: 1,
    });
  });
}
