// The command's output against the public cases and the human line labels, by the scorers that come with them.
import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { corpora } from "../../../bench/row.js";
import { packageFile } from "../../../runtime/package-files.js";
import { read } from "./reading.js";

const scorer = (name: string) => join(corpora, "../tools", name);

test.each(["cases", "files"])("each of the %s gives what is expected of it", (set) => {
  const command = [process.execPath, packageFile("dist/runtime/cli/main.js")];
  const args = [scorer(`score-${set}.mjs`), join(corpora, "..", set), ...command];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
  expect(stdout + stderr).toMatch(/^([1-9]\d*) of \1 \w+ right/);
  expect(status).toBe(0);
});

const screenplays = join(corpora, "formats/screenplay-txt");

test.each([
  ["as they are", (text: string) => text],
  ["with no indents", (text: string) => text.replace(/^[ \t]+/gm, "")],
  ["with no indents and no empty lines", (text: string) => text.replace(/^\s+/gm, "")],
])("screenplays %s give their dialogue to the right speakers and keep action out of it", async (_, damaged) => {
  const records: string[] = [];
  for (const name of readdirSync(screenplays)) {
    const { turns } = await read(damaged(readFileSync(join(screenplays, name), "utf8")));
    records.push(JSON.stringify({ document: basename(name, ".txt"), turns }));
  }
  const args = [scorer("score-screenplays.mjs"), join(corpora, "formats/line-labels.tsv")];
  const { recall, leak } = JSON.parse(
    execFileSync(process.execPath, args, { input: records.join("\n"), encoding: "utf8" }),
  );
  expect(recall).toBeGreaterThanOrEqual(97);
  expect(leak).toBeLessThanOrEqual(1.5);
});
