import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { lastValueFrom, merge } from "rxjs";
import { expect, test } from "vitest";
import { currentValues } from "../../../pipelines/snapshot.js";
import { personasRole } from "../../../runtime/roles/personas.js";
import { relationsRole } from "../../../runtime/roles/relations.js";
import { type Message, topics } from "../../../schemas/topics.js";
import { temporaryFolder } from "../../support/folders.js";
import { temporaryLog, untilIdle } from "../../support/logs.js";

/** Each two neighbours in the list talk for a scene. */
function script(document: string, speakers: string[], fields: object = {}): Message {
  const turns = speakers.slice(1).flatMap((second, scene) =>
    Array.from({ length: 12 }, (_, turn) => ({
      speaker: turn % 2 ? second : speakers[scene],
      text: `Hold her steady, ${turn}.`,
      scene,
    })),
  );
  const characters = speakers.map((name) => ({ name, speaks: true }));
  return topics.extractions.message({
    document,
    kind: "script",
    revision: speakers.join(),
    characters,
    turns,
    ...fields,
  } as any);
}

const summary = (document: string, name: string, fields: object = {}) =>
  topics.extractions.message({
    document,
    kind: "summary",
    revision: "1",
    characters: [{ name, inCast: true }],
    ...fields,
  } as any);
const cast = (series: string, ...members: object[]) => topics.casts.message({ series, members } as any);
const correction = (fields: object) => topics.corrections.message(fields as any);
const removal = (message: Message): Message => ({ ...message, value: null });

const tug = (episode: number) => ({ series: "tug", episode });
const ferryCast = cast("ferry", { name: "Wren Oakes", aliases: ["PILOT OAKES"] });
const hidden = correction({ type: "hide", scope: "tug", character: "IVO" });

/** Each is the history of one key, which keeps its order as a log's does. */
const HISTORIES: Message[][] = [
  [script("tug/1", ["MARA", "IVO"], tug(1))],
  [script("tug/2", ["TESSA", "IVO"], tug(2)), script("tug/2", ["SKIPPER", "IVO", "ODD"], tug(2))],
  [script("tug/3", ["MARA", "BRAM"], tug(3)), removal(script("tug/3", []))],
  [summary("tug/recap", "Mara Voss", tug(4))],
  [cast("tug", { name: "Odd Berg" })],
  [correction({ type: "merge", scope: "tug", character: "SKIPPER", into: "Mara Voss" })],
  [hidden, removal(hidden)],
  [script("ferry/1", ["WREN", "ANSEL"], { series: "ferry" })],
  [ferryCast, { ...ferryCast, value: Buffer.from("{") }],
  [script("heist", ["NORA", "FELIX"])],
  [summary("heist", "Nora Quill")],
];

const PAIRS = ["ferry: ANSEL, WREN", "script:heist: FELIX, Nora Quill", "tug: IVO, Mara Voss", "tug: IVO, Odd Berg"];
const CHARACTERS = [
  "ferry: ANSEL 1",
  "ferry: WREN 1",
  "script:heist: FELIX 1",
  "script:heist: Nora Quill 1",
  "tug: IVO 2",
  "tug: Mara Voss 3",
  "tug: Odd Berg 1",
];

/** What becomes of the state stores between two runs. A crash leaves those of an earlier moment. */
const RESTARTS = ["clean", "lost", "behind"] as const;

test("both models give the same names under any order of documents, casts, corrections and restarts", async () => {
  const turns = HISTORIES.flatMap((history, index) => history.map(() => index));
  const orders = fc.shuffledSubarray(turns, { minLength: turns.length });
  const stops = fc.array(fc.tuple(fc.integer({ min: 1, max: turns.length }), fc.constantFrom(...RESTARTS)), {
    minLength: 2,
    maxLength: 2,
  });

  async function check(order: number[], restarts: [number, (typeof RESTARTS)[number]][]) {
    const log = temporaryLog();
    const context = untilIdle(log);
    const [state, earlier] = [join(context.settings.data, "state"), join(temporaryFolder(), "state")];
    const replace = (from: string, to: string) => {
      rmSync(to, { recursive: true, force: true });
      if (existsSync(from)) cpSync(from, to, { recursive: true });
    };
    const waiting = HISTORIES.map((history) => [...history]);
    const messages = order.map((index) => waiting[index]!.shift()!);
    let sent = 0;
    for (const [end, restart] of [...restarts.toSorted(([a], [b]) => a - b), [messages.length, "clean"] as const]) {
      await log.append(messages.slice(sent, (sent = end)));
      replace(state, earlier);
      await lastValueFrom(merge(personasRole(context), relationsRole(context)));
      if (restart === "lost") rmSync(state, { recursive: true, force: true });
      if (restart === "behind") replace(earlier, state);
    }

    const characters = (await currentValues(log, topics.characters)).filter(({ mergedInto }) => mergedInto === null);
    const pairs = await currentValues(log, topics.relationEmbeddings);
    expect(
      characters.map(({ scope, character, appearances }) => `${scope}: ${character} ${appearances}`).sort(),
    ).toEqual(CHARACTERS);
    const couples = pairs.map(({ series, subject, object }) => `${series}: ${[subject, object].sort().join(", ")}`);
    expect([...new Set(couples)].sort()).toEqual(PAIRS);
    for (const { series, subject, subjectName } of pairs.filter(({ document }) => document === null)) {
      expect(characters).toContainEqual(
        expect.objectContaining({ scope: series, character: subject, displayName: subjectName }),
      );
    }
  }

  await fc.assert(fc.asyncProperty(orders, stops, check), { seed: 1, numRuns: 6, endOnFailure: true });
});
