import { expect, onTestFinished, test } from "vitest";
import { ExtractorPool } from "../../../runtime/extract/pool.js";
import { packageFile } from "../../../runtime/package-files.js";

async function outcomes(ids: string[], documentSeconds = 60, worker = "unruly-extractor.mjs") {
  const pool = new ExtractorPool({ workers: 2, documentSeconds }, { filename: packageFile(`test/fixtures/${worker}`) });
  onTestFinished(() => pool.close());
  const results = await pool.extract(ids.map((id) => ({ kind: "summary", id, bytes: Buffer.from(id) })));
  return results.map((result) => ("cause" in result ? result.cause : Buffer.from(result.extraction).toString()));
}

test("documents that crash a thread are blamed, and their neighbours are extracted", async () => {
  expect(await outcomes(["a", "exit", "b", "throw", "c"])).toEqual([
    "a",
    expect.stringMatching(/^in 2 tries, extracting it crashed: .*3/),
    "b",
    "in 2 tries, extracting it crashed: boom",
    "c",
  ]);
});

test("a document that hangs a thread is given up after its time", async () => {
  expect(await outcomes(["a", "hang"], 2)).toEqual(["a", expect.stringContaining("took over 2 s")]);
});

test("a thread that cannot start is the engine's failure, and no document is blamed", async () => {
  await expect(outcomes(["a"], 60, "missing.mjs")).rejects.toThrow(/missing\.mjs/);
});
