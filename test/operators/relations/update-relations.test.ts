import { crc32 } from "node:zlib";
import { EMPTY, interval, lastValueFrom, NEVER, type Observable, Subject, throwError, toArray } from "rxjs";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Batch } from "../../../operators/stream/batch.js";
import type { RelationPorts } from "../../../operators/relations/stream/agenda.js";
import { noise, seededRandom } from "../../../operators/random.js";
import { type Example, type History, type Lesson, pairKey } from "../../../operators/relations/training/trainer.js";
import { type TimedChange, updateRelations } from "../../../operators/relations/update-relations.js";
import { unit } from "../../../operators/relations/pairs/vectors.js";
import { InputError } from "../../../schemas/errors.js";
import { documentKey } from "../../../schemas/keys.js";
import type { Extraction } from "../../../schemas/records.js";
import { type Message, type Topic, topics } from "../../../schemas/topics.js";
import { record } from "../../support/records.js";
import { episode, episodes } from "./dialogue.js";

const until = (check: () => void) => vi.waitFor(check, { timeout: 60_000, interval: 5 });
const added = (script: Extraction): TimedChange => ({ key: documentKey(script), script, sentAt: 0 });
const removed = (script: Extraction): TimedChange => ({ key: documentKey(script), script: null, sentAt: 0 });

/** The operator over a scripted trainer and clock. A checkpoint named "bad" cannot tell pairs apart. */
class World {
  readonly commits: Message[][] = [];
  readonly histories = new Map<string, History>();
  readonly lessons: Lesson[] = [];
  time = 0;
  input = new Subject<Batch<TimedChange>>();
  readonly trainer = {
    prepare: vi.fn(async () => "scripted"),
    train: vi.fn(async (lesson: Lesson) => ({
      checkpoint: `good ${this.lessons.push(lesson)}`,
      steps: 1,
      loss: 1,
      seconds: 1,
    })),
    embed: vi.fn(async (checkpoint: string, examples: Example[]) =>
      examples.map((example) =>
        unit(noise(8, 1, seededRandom(crc32(checkpoint === "bad" ? example.line : checkpoint + pairKey(example))))),
      ),
    ),
  };

  current<Value>(topic: Topic<Value>): Value[] {
    const latest = new Map(
      this.commits.flat().flatMap((each) => (each.topic === topic.name ? [[each.key, each.value]] : [])),
    );
    return [...latest.values()].flatMap((value) => (value ? [topic.codec.decode(value)] : []));
  }

  get status() {
    return this.current(topics.status)[0];
  }

  get vectors() {
    return this.current(topics.relationEmbeddings);
  }

  operate(input: Observable<Batch<TimedChange>>, ports: Partial<RelationPorts> = {}) {
    const published = {
      embeddings: this.vectors,
      archetypes: this.current(topics.relationArchetypes),
      status: this.status,
    };
    const checkpoints = {
      recall: (name: string) => this.histories.get(name) ?? null,
      remember: (name: string, history: History) => void this.histories.set(name, history),
      prune: (kept: readonly string[]) =>
        this.histories.forEach((_, name) => kept.includes(name) || this.histories.delete(name)),
    };
    const settings = {
      schedule: { retrainBigrams: 100, retrainMinutes: 60 },
      minPairBigrams: 5,
      details: {},
      checkSettings: false,
      untilIdle: false,
    };
    const signals = { now: () => this.time, ticks: interval(2), stop: NEVER };
    return input.pipe(
      updateRelations({ trainer: this.trainer, checkpoints, published, ...settings, ...signals, ...ports }),
    );
  }

  start(): () => void {
    const running = this.operate((this.input = new Subject())).subscribe(({ items }) => this.commits.push(items));
    onTestFinished(() => running.unsubscribe());
    return () => running.unsubscribe();
  }

  /** Sends changes, and lets the clock run on until the input counts as quiet. */
  send(...items: TimedChange[]): void {
    this.input.next({ items, progress: { position: {}, bytes: 0, caughtUp: true } });
    this.time += 5000;
  }

  /** A whole run over these scripts, as under `--until-idle`. Gives the messages of all topics but `metrics`. */
  async run(scripts: Extraction[], ...more: TimedChange[]): Promise<Message[]> {
    const first = this.commits.length;
    const clock = setInterval(() => (this.time += 1000), 1);
    const ended = this.operate((this.input = new Subject()), { untilIdle: true }).forEach(({ items }) =>
      this.commits.push(items),
    );
    this.send(...scripts.map(added), ...more);
    this.input.complete();
    await ended.finally(() => clearInterval(clock));
    return this.commits
      .slice(first)
      .flat()
      .filter(({ topic }) => topic !== "metrics");
  }

  async started(scripts: Extraction[]): Promise<void> {
    this.start();
    this.send(...scripts.map(added));
    await until(() => expect(this.status).toMatchObject({ modelVersion: 1, details: { state: "idle" } }));
  }
}

test("a promotion commits every pair and archetype, then the status, and only later the episodes", async () => {
  const world = new World();
  await world.started(episodes(5));
  world.send(...episodes(5, 6).map(added));
  await until(() => expect(world.vectors.filter(({ modelVersion }) => modelVersion === 2)).toHaveLength(6 + 60));

  const isOfVersion2 = ({ topic, value }: Message) =>
    topic === "status" && topics.status.codec.decode(value!).modelVersion === 2;
  const index = world.commits.findIndex((messages) => messages.some(isOfVersion2));
  expect(world.commits[index]!.at(-1)!.topic).toBe("status");
  world.commits.length = index + 1;
  expect(world.vectors.map(({ document, modelVersion }) => modelVersion === (document === null ? 2 : 1))).not.toContain(
    false,
  );
  expect(new Set(world.current(topics.relationArchetypes).map(({ modelVersion }) => modelVersion))).toEqual(
    new Set([2]),
  );
  expect(world.lessons.map(({ from }) => from)).toEqual([null, "good 1"]);
});

test("between rounds a new episode is embedded with the current model, and only its own bigrams are", async () => {
  const world = new World();
  await world.started(episodes(5));
  world.trainer.embed.mockClear();
  world.send(added(episode(6)));
  await until(() => expect(world.vectors.filter(({ document }) => document === "tug/e6")).toHaveLength(6));
  expect(world.vectors.filter(({ document }) => document === null).map(({ bigrams }) => bigrams)).toEqual(
    Array(6).fill(30),
  );
  expect(world.trainer.embed.mock.calls.map(([checkpoint, examples]) => [checkpoint, examples.length])).toEqual([
    ["good 1", 30],
  ]);
  expect(world.lessons).toHaveLength(1);

  world.time += 3_600_000;
  await until(() => expect(world.status?.modelVersion).toBe(2));
});

test("while a round trains, removals and new episodes still go through", async () => {
  const world = new World();
  await world.started(episodes(5));
  world.trainer.train.mockReturnValue(new Promise(() => {}));
  world.send(...episodes(5, 6).map(added));
  await until(() => expect(world.status?.details.state).toBe("training"));
  world.send(removed(episode(1)), added(episode(11)));
  await until(() => expect(world.vectors.filter(({ document }) => document === "tug/e11")).toHaveLength(6));
  expect(JSON.stringify(world.vectors)).not.toContain('"tug/e1"');
});

test("a worse model is not promoted, and the same dialogue is not tried again", async () => {
  const world = new World();
  await world.run(episodes(5));
  world.trainer.train.mockResolvedValue({ checkpoint: "bad", steps: 1, loss: 1, seconds: 1 });
  await world.run(episodes(9));
  expect(world.status).toMatchObject({
    modelVersion: 1,
    details: { checkpoint: "good 1", lastRound: expect.stringMatching(/^not promoted/) },
  });
  expect(world.vectors.map(({ modelVersion }) => modelVersion)).toEqual(Array(6 + 54).fill(1));
  expect(await world.run(episodes(9))).toEqual([]);
});

test("a start with nothing new publishes nothing and leaves the trainer alone", async () => {
  const world = new World();
  await world.run(episodes(9));
  vi.clearAllMocks();
  expect(await world.run(episodes(9).reverse())).toEqual([]);
  for (const call of Object.values(world.trainer)) expect(call).not.toHaveBeenCalled();
});

test("whichever commit was the last before a crash, the next run ends with the same records", async () => {
  const whole = new World();
  await whole.run(episodes(5));
  const first = whole.commits.length;
  const later = [episode(1, { revision: 2, couples: [["MARA", "WREN"]] }), ...episodes(6, 3)];
  await whole.run(later);
  const counts = ({ vectors, status }: World) =>
    vectors
      .map((each) => [pairKey(each), each.document, each.bigrams, each.modelVersion === status!.modelVersion].join())
      .sort();
  for (let kept = first; kept < whole.commits.length; kept++) {
    const world = new World();
    world.commits.push(...whole.commits.slice(0, kept));
    whole.histories.forEach((history, name) => world.histories.set(name, history));
    await world.run(later);
    expect(counts(world)).toEqual(counts(whole));
  }
});

test("without its checkpoint it withdraws what was removed, keeps the rest, and trains from the start", async () => {
  const world = new World();
  await world.run([...episodes(5), episode(6, { couples: [["MARA", "WREN"]] })]);
  const quoted = world.vectors.find(({ subject, object, document }) => subject + object === "MARAODD" && !document)!
    .exchanges[0]!.document;
  const remaining = episodes(5).filter(({ document }) => document !== quoted);
  world.histories.clear();
  world.trainer.train.mockRejectedValue(new Error("no network"));
  await world.run(remaining);
  expect(world.status).toMatchObject({ modelVersion: 1, problem: "no network" });
  expect(world.vectors).toHaveLength(6 + 24);
  expect(JSON.stringify([world.vectors, world.current(topics.relationArchetypes)])).not.toMatch(
    new RegExp(`WREN|${quoted}`),
  );

  world.trainer.train.mockReset();
  await world.run(remaining);
  expect(world.status).toMatchObject({ modelVersion: 2, problem: null });
  expect(world.lessons.at(-1)!.from).toBeNull();
});

test.each(["train", "embed"] as const)(
  "a failure to %s shows in the status, and is retried after a wait",
  async (call) => {
    const world = new World();
    world.trainer[call].mockRejectedValueOnce(new Error("it crashed"));
    world.start();
    world.send(...episodes(5).map(added));
    await until(() => expect(world.status).toMatchObject({ problem: "it crashed", modelVersion: null }));
    world.time += 1000;
    await until(() => expect(world.status).toMatchObject({ problem: null, modelVersion: 1 }));
  },
);

test("a cast merges two labels in documents already stored, and its removal parts them", async () => {
  const world = new World();
  const scripts = [episode(1), episode(2, { couples: [["VOSS", "ODD"]] })];
  const toOdd = () =>
    world.vectors
      .flatMap((each) => (each.object === "ODD" && !each.document ? [`${each.subject} ${each.bigrams}`] : []))
      .sort();
  await world.run(scripts);
  const cast = record(topics.casts, { series: "tug", members: [{ name: "The Skipper", aliases: ["MARA", "VOSS"] }] });
  await world.run(scripts, { series: "tug", cast, sentAt: 0 });
  expect(toOdd()).toEqual(["TESSA 5", "The Skipper 10"]);
  await world.run(scripts);
  expect(toOdd()).toEqual(["MARA 5", "TESSA 5", "VOSS 5"]);
});

test("one name in two series is two characters, and removing everything leaves nothing", async () => {
  const world = new World();
  await world.run([episode(1), episode(1, { series: "ferry" })]);
  expect(world.vectors.map(({ bigrams }) => bigrams)).toEqual(Array(24).fill(5));
  await world.run([]);
  expect([world.vectors, world.current(topics.relationArchetypes)]).toEqual([[], []]);
});

test("settings that cannot work end the stream before there is any input", async () => {
  const world = new World();
  world.trainer.prepare.mockRejectedValue(new InputError("no GPU"));
  await expect(lastValueFrom(world.operate(NEVER, { checkSettings: true }))).rejects.toThrow("no GPU");
});

test("an empty source completes, and an error is passed on", async () => {
  const world = new World();
  expect(await lastValueFrom(world.operate(EMPTY).pipe(toArray()))).toEqual([]);
  await expect(lastValueFrom(world.operate(throwError(() => new Error("lost"))))).rejects.toThrow("lost");
});

test("a silent source gives nothing, and unsubscribing leaves no timer", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const world = new World();
  const stop = world.start();
  await vi.advanceTimersByTimeAsync(100);
  expect(world.commits).toEqual([]);
  world.send(...episodes(5).map(added));
  stop();
  expect(vi.getTimerCount()).toBe(0);
  expect(world.input.observed).toBe(false);
});
