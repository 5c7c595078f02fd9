import { lastValueFrom } from "rxjs";
import { expect, test } from "vitest";
import { currentValues } from "../../pipelines/snapshot.js";
import { extractRole } from "../../runtime/roles/extract.js";
import { topics } from "../../schemas/topics.js";
import { message, texts } from "../pipelines/log-contract.js";
import { attempt } from "../support/cli.js";
import { temporaryFolder } from "../support/folders.js";
import { temporaryLog, untilIdle } from "../support/logs.js";

const script = (id: string) => JSON.stringify({ id, text: "MARA: Cast off.\nIVO: Aye.\nMARA: Now.\nIVO: Yes.\n" });

/** A log whose readable scripts were dead letters for a passing reason, such as a timeout. */
async function logWithDeadLetters(...ids: string[]) {
  const data = temporaryFolder();
  const log = temporaryLog(data);
  await log.append(ids.map((id) => message("scripts", id, script(id))));
  const letters = [...(await log.lookUp("scripts", ids))].map(([document, { partition, offset, value }]) => {
    const original = document === "large" ? null : Buffer.from(value!);
    return { document, kind: "script", cause: "too slow", topic: "scripts", partition, offset, original } as const;
  });
  await log.append(letters.map((letter) => topics.deadLetters.message(letter)));
  return { log, replay: (...args: string[]) => attempt("replay", "--data", data, ...args) };
}

test("replayed documents are extracted and their dead letters cleared, also when a letter only points to its bytes", async () => {
  const { log, replay } = await logWithDeadLetters("small", "large");
  expect(await replay()).toMatchObject({ status: 0, stderr: "Replayed 2 of 2 dead letters.\n" });
  expect(await log.ends(["scripts"])).toEqual({ "scripts:0": 4 });
  await lastValueFrom(extractRole(untilIdle(log, { workers: 1 })));
  expect(await currentValues(log, topics.deadLetters)).toEqual([]);
  expect(await log.count("extractions")).toBe(2);
});

test("a replay brings back neither a text that was revised nor one that was removed", async () => {
  const { log, replay } = await logWithDeadLetters("revised", "removed", "large");
  await log.append([
    message("scripts", "revised", "new"),
    message("scripts", "removed", null),
    message("scripts", "large", "new"),
  ]);
  const { status, stderr } = await replay();
  expect(status).toBe(1);
  expect(stderr).toMatch(/"revised" was not replayed[^]*Replayed 0 of 3/);
  expect(await texts(log, "scripts")).toEqual({ revised: "new", large: "new" });
});

test("only the ids and the kind that are named are replayed, and none if one is unknown", async () => {
  const { log, replay } = await logWithDeadLetters("a", "b");
  expect(await replay("a", "c")).toMatchObject({ status: 1, stderr: expect.stringContaining('has the id "c"') });
  expect((await replay("--kind", "summary")).stderr).toContain("0 of 0");
  expect((await replay("a")).stderr).toContain("1 of 1");
  expect(await log.ends(["scripts"])).toEqual({ "scripts:0": 3 });
});
