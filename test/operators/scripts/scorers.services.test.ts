// The command's output against the public cases and the human line labels, by the scorers that come with them.
import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { corpora } from "../../../bench/row.js";
import { packageFile } from "../../../runtime/package-files.js";
import { dramatis } from "../../support/cli.js";

const scorer = (name: string) => join(corpora, "../tools", name);

test("every case gives its expected speakers", () => {
  const command = [process.execPath, packageFile("dist/runtime/cli/main.js")];
  const args = [scorer("score-cases.mjs"), join(corpora, "../cases"), ...command];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(stdout + stderr).toMatch(/^([1-9]\d*) of \1 cases right/);
  expect(status).toBe(0);
});

test("screenplays give their dialogue to the right speakers and keep action out of it", async () => {
  const input = await dramatis("extract", join(corpora, "formats/screenplay-txt"), "--kind", "script");
  const args = [scorer("score-screenplays.mjs"), join(corpora, "formats/line-labels.tsv")];
  const { recall, leak } = JSON.parse(execFileSync(process.execPath, args, { input, encoding: "utf8" }));
  expect(recall).toBeGreaterThanOrEqual(97);
  expect(leak).toBeLessThanOrEqual(2);
});
