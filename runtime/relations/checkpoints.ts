import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { SavedEncoder } from "../../operators/relations/model/encoder.js";
import type { Checkpoints, History } from "../../operators/relations/training/trainer.js";
import { InputError } from "../../schemas/errors.js";
import { Safetensors, writeSafetensors } from "./safetensors.js";
import type { TrainerSetup } from "./trainer-setup.js";

const FORMAT = 1;
const OWN_FILE = /^([\da-f-]{36})\.(?:safetensors|json|draft)$/;

interface Manifest {
  format: number;
  /** The settings that the weights depend on. */
  recipe: string;
  learnt: Array<[string, string]>;
  seen: Array<[string, string]>;
  lastRoundAt: number;
}

/**
 * A checkpoint is NAME.safetensors, and NAME.json once it has been promoted. Names are random, so that a file on this
 * machine is never taken for a model that another machine published under the same version.
 */
export class CheckpointFolder implements Checkpoints {
  private readonly folder: string;
  private readonly recipe: string;

  constructor({ folder, preset, loss }: Pick<TrainerSetup, "folder" | "preset" | "loss">) {
    this.folder = folder;
    this.recipe = JSON.stringify([preset.checkpoint, preset.layers, preset.anchored, loss]);
  }

  save({ weights, tables, anchors }: SavedEncoder): string {
    const name = randomUUID();
    mkdirSync(this.folder, { recursive: true });
    writeSafetensors(this.path(name, "safetensors"), [
      ...Object.entries(weights).map(([weight, values]): [string, Float32Array] => [`weight/${weight}`, values]),
      ...Object.entries(tables).map(([table, { values }]): [string, Float32Array] => [`rows/${table}`, values]),
      ...Object.entries(tables).map(([table, { ids }]): [string, Uint32Array] => [`ids/${table}`, ids]),
      ["anchor-shares", anchors.shares],
      ["anchor-keys", Buffer.from(JSON.stringify(anchors.keys))],
    ]);
    return name;
  }

  load(name: string): SavedEncoder {
    const file = new Safetensors(this.path(name, "safetensors"));
    const under = <Value>(prefix: string, read: (part: string) => Value) => {
      const parts = [...file.entries.keys()].flatMap((key) =>
        key.startsWith(prefix) ? [key.slice(prefix.length)] : [],
      );
      return Object.fromEntries(parts.map((part) => [part, read(part)]));
    };
    const keys = JSON.parse(Buffer.from(file.bytesOf("anchor-keys")).toString()) as string[];
    return {
      weights: under("weight/", (weight) => file.floats(`weight/${weight}`)),
      tables: under("ids/", (table) => ({
        ids: new Uint32Array(file.bytesOf(`ids/${table}`)),
        values: file.floats(`rows/${table}`),
      })),
      anchors: { keys, shares: file.floats("anchor-shares") },
    };
  }

  recall(name: string): History | null {
    const manifest = this.manifestOf(name);
    if (manifest && manifest.format > FORMAT) {
      const cause = `has checkpoint format ${manifest.format}, and this release reads format ${FORMAT}`;
      throw new InputError(`${this.path(name, "json")} ${cause}. Upgrade dramatis.`);
    }
    if (manifest?.recipe !== this.recipe || !orNull(() => new Safetensors(this.path(name, "safetensors")))) return null;
    return { learnt: new Map(manifest.learnt), seen: new Map(manifest.seen), lastRoundAt: manifest.lastRoundAt };
  }

  remember(name: string, { learnt, seen, lastRoundAt }: History): void {
    const manifest: Manifest = {
      format: FORMAT,
      recipe: this.recipe,
      learnt: [...learnt],
      seen: [...seen],
      lastRoundAt,
    };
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
