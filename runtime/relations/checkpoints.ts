import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { KindWeights } from "../../operators/relations/kinds/weights.js";
import type { SavedEncoder } from "../../operators/relations/paper/encoder.js";
import type { Checkpoints, History } from "../../operators/relations/training/trainer.js";
import { InputError } from "../../schemas/errors.js";
import { Safetensors, writeSafetensors } from "./safetensors.js";
import { shippedModel } from "./shipped-model.js";
import type { TrainerSetup } from "./trainer-setup.js";

const FORMAT = 2;
const OWN_FILE = /^([\da-f-]{36}|initial-[\da-f]+)\.(?:safetensors|json|draft)$/;
const WEIGHT = "weight/";

interface Manifest {
  format: number;
  /** The settings that the weights depend on. */
  recipe: string;
  learnt: Array<[string, string]>;
  /** Format 1 has none. */
  evidence?: number;
  lastRoundAt: number;
}

/**
 * A checkpoint is NAME.safetensors, and NAME.json once it has been promoted. Names are random, so that a file on this
 * machine is never taken for a model that another machine published under the same version.
 */
export class CheckpointFolder implements Checkpoints {
  readonly initial: string;
  private readonly folder: string;
  private readonly recipe: string;

  constructor({ folder, preset, loss }: Pick<TrainerSetup, "folder" | "preset" | "loss">) {
    const shipped = shippedModel().name;
    this.folder = folder;
    // The paper's recipe is spelt as in format 1, whose checkpoints took hours to train.
    this.recipe = JSON.stringify(preset ? [preset.checkpoint, preset.layers, false, loss] : [shipped, loss]);
    this.initial = `initial-${crc32(shipped + this.recipe).toString(16)}`;
  }

  saveKinds({ rows, head }: KindWeights): string {
    return this.save(Object.entries({ rows, head }));
  }

  loadKinds(name: string): KindWeights {
    const file = new Safetensors(this.path(name, "safetensors"));
    return { features: shippedModel().weights.features, rows: file.floats("rows"), head: file.floats("head") };
  }

  savePaper({ weights, tokens }: SavedEncoder): string {
    const named = Object.entries(weights).map(([name, values]): [string, Float32Array] => [WEIGHT + name, values]);
    return this.save([...named, ["rows/tokens", tokens.values], ["ids/tokens", tokens.ids]]);
  }

  loadPaper(name: string): SavedEncoder {
    const file = new Safetensors(this.path(name, "safetensors"));
    const stored = [...file.entries.keys()].filter((key) => key.startsWith(WEIGHT));
    return {
      weights: Object.fromEntries(stored.map((key) => [key.slice(WEIGHT.length), file.floats(key)])),
      tokens: { ids: new Uint32Array(file.bytesOf("ids/tokens")), values: file.floats("rows/tokens") },
    };
  }

  recall(name: string): History | null {
    const manifest = this.manifestOf(name);
    if (manifest && manifest.format > FORMAT) {
      const cause = `has checkpoint format ${manifest.format}, and this release reads format ${FORMAT}`;
      throw new InputError(`${this.path(name, "json")} ${cause}. Upgrade dramatis.`);
    }
    if (manifest?.recipe !== this.recipe) return null;
    if (name !== this.initial && !orNull(() => new Safetensors(this.path(name, "safetensors")))) return null;
    return { learnt: new Map(manifest.learnt), evidence: manifest.evidence ?? 0, lastRoundAt: manifest.lastRoundAt };
  }

  remember(name: string, history: History): void {
    const manifest: Manifest = { ...history, format: FORMAT, recipe: this.recipe, learnt: [...history.learnt] };
    mkdirSync(this.folder, { recursive: true });
    writeFileSync(this.path(name, "draft"), JSON.stringify(manifest), { flush: true });
    renameSync(this.path(name, "draft"), this.path(name, "json"));
  }

  prune(kept: readonly string[]): void {
    for (const file of existsSync(this.folder) ? readdirSync(this.folder) : []) {
      const name = OWN_FILE.exec(file)?.[1];
      if (name === undefined || kept.includes(name) || (this.manifestOf(name)?.format ?? 0) > FORMAT) continue;
      rmSync(join(this.folder, file));
    }
  }

  private save(tensors: Array<[string, Float32Array | Uint32Array]>): string {
    const name = randomUUID();
    mkdirSync(this.folder, { recursive: true });
    writeSafetensors(this.path(name, "safetensors"), tensors);
    return name;
  }

  private manifestOf(name: string): Manifest | null {
    return orNull(() => JSON.parse(readFileSync(this.path(name, "json"), "utf8")) as Manifest);
  }

  private path(name: string, extension: string): string {
    return join(this.folder, `${name}.${extension}`);
  }
}

/** A file that cannot be read is as good as missing: the remedy for both is to train again. */
function orNull<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch {
    return null;
  }
}
