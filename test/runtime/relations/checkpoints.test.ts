import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PRESETS } from "../../../operators/relations/model/presets.js";
import { CheckpointFolder } from "../../../runtime/relations/checkpoints.js";
import { temporaryFolder } from "../../support/folders.js";

const history = { learnt: new Map([["__proto__", "r1"]]), seen: new Map([["e2", "r2"]]), lastRoundAt: 7 };

function promoted(folder = temporaryFolder()) {
  const setup = { folder, preset: PRESETS.tiny, loss: "inverse" as const };
  const checkpoints = new CheckpointFolder(setup);
  const name = checkpoints.save({
    weights: { one: Float32Array.of(1) },
    tables: {},
    anchors: { keys: [], shares: new Float32Array() },
  });
  checkpoints.remember(name, history);
  return { setup, checkpoints, name, path: join(folder, name) };
}

test("a checkpoint is recalled only while it is whole, and under the same settings", () => {
  const { setup, checkpoints, name, path } = promoted();
  expect(checkpoints.recall(name)).toEqual(history);
  expect(new CheckpointFolder({ ...setup, loss: "em" }).recall(name)).toBeNull();
  truncateSync(`${path}.safetensors`, 20);
  expect(checkpoints.recall(name)).toBeNull();
});

test("pruning spares the checkpoints named, and files that are not checkpoints", () => {
  const folder = temporaryFolder({ "notes.json": "" });
  const [, { checkpoints, name }] = [promoted(folder), promoted(folder)];
  checkpoints.prune([name]);
  expect(readdirSync(folder).sort()).toEqual([`${name}.json`, `${name}.safetensors`, "notes.json"]);
});

test("a newer format is refused by name and never pruned", () => {
  const { setup, checkpoints, name, path } = promoted();
  writeFileSync(`${path}.json`, readFileSync(`${path}.json`, "utf8").replace('"format":1', '"format":2'));
  expect(() => checkpoints.recall(name)).toThrow(`${path}.json has checkpoint format 2`);
  checkpoints.prune([]);
  expect(readdirSync(setup.folder)).toHaveLength(2);
});
