import { statSync, truncateSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openLmdb } from "../../../runtime/log/embedded-file.js";
import { EmbeddedLog } from "../../../runtime/log/embedded-log.js";
import { message, texts } from "../../pipelines/log-contract.js";
import { attempt } from "../../support/cli.js";
import { temporaryFolder } from "../../support/folders.js";
import { temporaryLog } from "../../support/logs.js";

const sizeOf = (file: string) => statSync(file).size;

async function closedLog(...appends: string[][]) {
  const data = temporaryFolder();
  const log = new EmbeddedLog(data);
  for (const each of appends) await log.append(each.map((text) => message("scripts", text[0]!, text)));
  await log.close();
  return { data, file: join(data, "log/data.mdb") };
}

test.each<[string, (file: string) => void]>([
  ["cut in half", (file) => truncateSync(file, 16384 * Math.round(sizeOf(file) / 32768))],
  ["short of one byte", (file) => truncateSync(file, sizeOf(file) - 1)],
  ["cut to its header", (file) => truncateSync(file, 8192)],
  ["cut to nothing", (file) => truncateSync(file, 0)],
  ["deleted", (file) => rmSync(file)],
])("a log whose file is %s is called damaged, and is not rebuilt from", async (_, damage) => {
  const { data, file } = await closedLog([..."abcdef"].map((key) => key.repeat(100_000)));
  damage(file);
  const { status, stderr } = await attempt("rebuild", "--data", data);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^dramatis: the log in .* is damaged: .*Restore.*\n$/)]);
});

test("a file that is short only of pages which were never written opens whole", async () => {
  const { data, file } = await closedLog(["a1"], ["a2"], ["a3"], ["a".repeat(1 << 20), "a4"]);
  const root = openLmdb(join(data, "log"));
  const { pageSize, lastPageNumber } = root.getStats() as any;
  await root.close();
  expect(sizeOf(file)).toBeLessThan(pageSize * lastPageNumber);
  expect(await texts(temporaryLog(data), "scripts")).toEqual({ a: "a4" });
});
