import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { workHeadings } from "../../operators/scripts/dialogue-table.js";
import { InputError } from "../../schemas/errors.js";
import type { Kind } from "../../schemas/records.js";
import type { SourceFile } from "./files.js";
import { refusal } from "./found.js";
import { fieldsOf, listIn } from "./lists.js";
import { type Metadata, metadataOfCells } from "./metadata.js";
import type { ReadOptions } from "./options.js";

export type Listing = Metadata & { kind?: Kind };

const NAMES = ["csv", "tsv", "json", "jsonl"].map((extension) => `manifest.${extension}`);

const manifestTable = {
  headings: { ...workHeadings, file: ["file(?:name)?|path"], id: ["id"], kind: ["kind"], genres: ["genres?"] },
  required: ["file"] as const,
};

export function kindNamed(name: unknown): Kind | undefined {
  const kind = name == null || name === "" ? undefined : String(name).toLowerCase();
  if (kind === undefined || kind === "script" || kind === "summary") return kind;
  throw new InputError(`the kind "${kind.slice(0, 40)}" is neither script nor summary`);
}

async function readManifest(path: string, { encoding }: ReadOptions): Promise<Map<string, Listing>> {
  try {
    const rows = await listIn(path, manifestTable, { encoding });
    if (!Array.isArray(rows)) throw new InputError("expected a list with one object for each file");
    const listings = rows.map((row): [string, Listing] => {
      const given = Object.entries(fieldsOf(row)).filter(([, value]) => value !== null);
      const cells = Object.fromEntries(given.map(([name, value]) => [name, String(value)]));
      const file = cells.file ?? cells.path;
      if (!file) throw new InputError('an entry has no "file"');
      const listing = { ...metadataOfCells(cells), kind: kindNamed(cells.kind) };
      return [resolve(dirname(path), file.replaceAll("\\", "/")), listing];
    });
    return new Map(listings);
  } catch (error) {
    throw new InputError(`its manifest ${path} cannot be read: ${refusal(path, error).cause}`);
  }
}

/** Finds a file's entry in `--manifest`, or else in the nearest manifest above it, reading each manifest once. */
export function manifestLookup(options: ReadOptions): (file: SourceFile) => Promise<Listing> {
  const manifests = new Map<string, Promise<Map<string, Listing>> | undefined>();
  function manifestOf(place: string, candidates: string[], required = false) {
    if (!manifests.has(place)) {
      const path = candidates.find((candidate) => required || existsSync(candidate));
      manifests.set(place, path === undefined ? undefined : readManifest(path, options));
    }
    return manifests.get(place);
  }
  return async (file) => {
    const path = resolve(file.path);
    if (options.manifest) return (await manifestOf(options.manifest, [options.manifest], true))?.get(path) ?? {};
    // Folders above the one that was given count too, so that a file has one identity however it is reached.
    for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
      const candidates = NAMES.map((name) => join(folder, name));
      const ours = folder.length >= resolve(file.root).length;
      const manifest = await manifestOf(folder, candidates)?.catch((error) =>
        ours ? Promise.reject(error) : undefined,
      );
      const listing = manifest?.get(path);
      if (listing) return listing;
    }
    return {};
  };
}
