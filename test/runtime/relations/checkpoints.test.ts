import { readdirSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { PAPER } from "../../../operators/relations/paper/presets.js";
import { CheckpointFolder } from "../../../runtime/relations/checkpoints.js";
import { temporaryFolder } from "../../support/folders.js";

const history = { learnt: new Map([["__proto__", "r1"]]), evidence: 40, lastRoundAt: 7 };

function promoted(folder = temporaryFolder()) {
  const setup = { folder, preset: PAPER, loss: "inverse" as const };
  const checkpoints = new CheckpointFolder(setup);
  const name = checkpoints.savePaper({
    weights: { one: Float32Array.of(1) },
    tokens: { ids: new Uint32Array(), values: new Float32Array() },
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
  writeFileSync(`${path}.json`, readFileSync(`${path}.json`, "utf8").replace('"format":2', '"format":3'));
  expect(() => checkpoints.recall(name)).toThrow(`${path}.json has checkpoint format 3`);
  checkpoints.prune([]);
  expect(readdirSync(setup.folder)).toHaveLength(2);
});

test("of format 1, the paper's checkpoints are kept and the anchor head's are not", () => {
  const { checkpoints, name, path } = promoted();
  const stored = (...recipe: unknown[]) => {
    const manifest = { format: 1, recipe: JSON.stringify(recipe), learnt: [["e1", "r1"]], seen: [], lastRoundAt: 7 };
    writeFileSync(`${path}.json`, JSON.stringify(manifest));
    return checkpoints.recall(name);
  };
  expect(stored("distilbert/distilbert-base-uncased", 48, false, "inverse")?.learnt).toEqual(new Map([["e1", "r1"]]));
  expect(stored("distilbert/distilbert-base-uncased", 48, true, "inverse")).toBeNull();
});
