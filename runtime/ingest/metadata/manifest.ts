import { existsSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { workHeadings } from "../../../operators/scripts/tables/dialogue-table.js";
import { fieldRenamer, isMissing } from "../../../operators/scripts/tables/table.js";
import { InputError } from "../../../schemas/errors.js";
import type { Kind } from "../../../schemas/records.js";
import { withDatesSettled } from "./dates.js";
import type { SourceFile } from "../files.js";
import { refusal } from "../items.js";
import { fieldsOf, listIn } from "../fields.js";
import { type Metadata, metadataOfCells } from "./metadata.js";
import type { ReadOptions } from "../options.js";

export type Listing = Metadata & { kind?: Kind };

type Cells = Partial<Record<string, string>>;

const NAMES = ["csv", "tsv", "json", "jsonl", "xlsx"].map((extension) => `manifest.${extension}`);

const manifestTable = {
  headings: { ...workHeadings, file: ["file(?:name|path)?", "path"], id: ["id"], kind: ["kind"], genres: ["genres?"] },
  required: ["file"] as const,
};

export function kindNamed(name: unknown): Kind | undefined {
  const kind = name == null || name === "" ? undefined : String(name).trim().toLowerCase();
  if (kind === undefined || kind === "script" || kind === "summary") return kind;
  throw new InputError(`the kind "${kind.slice(0, 40)}" is neither script nor summary`);
}

const asInTable = fieldRenamer(manifestTable.headings);

function cellsOf(entry: unknown): Cells {
  const given = Object.entries(asInTable(fieldsOf(entry))).map(([name, value]) => [name, String(value ?? "").trim()]);
  return Object.fromEntries(given.filter(([, cell]) => cell && !isMissing(cell)));
}

/** An entry may leave out the extension. */
const listingOf = (manifest: Map<string, Listing> | undefined, path: string) =>
  manifest?.get(path.normalize()) ?? manifest?.get(path.normalize().replace(/\.[^./\\]+$/, ""));

async function readManifest(path: string, { encoding }: ReadOptions): Promise<Map<string, Listing>> {
  let place = "";
  try {
    const entries = await listIn(path, manifestTable, { encoding });
    if (!Array.isArray(entries)) throw new InputError("expected a list with one object for each file");
    const listings = new Map<string, Listing>();
    for (const [index, cells] of withDatesSettled(entries.map(cellsOf)).entries()) {
      place = cells.row ? `row ${cells.row}: ` : `entry ${index + 1}: `;
      if (!cells.file) throw new InputError('it has no "file"');
      const file = resolve(dirname(path), cells.file.replaceAll("\\", "/")).normalize();
      const listing = { ...metadataOfCells(cells), kind: kindNamed(cells.kind) };
      if (!isDeepStrictEqual(listings.get(file) ?? listing, listing))
        throw new InputError(`${cells.file} is listed twice`);
      listings.set(file, listing);
    }
    return listings;
  } catch (error) {
    throw new InputError(`its manifest ${path} cannot be read: ${place}${refusal(path, error).cause}`);
  }
}

/** Finds a file's entry in `--manifest`, or else in the nearest manifest above it, reading each manifest once. */
export function manifestLookup(options: ReadOptions): (file: SourceFile) => Promise<Listing | undefined> {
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
    if (options.manifest) {
      const manifest = await manifestOf(options.manifest, [options.manifest], true);
      const belowRoot = resolve(dirname(options.manifest), relative(file.root, path));
      return listingOf(manifest, path) ?? listingOf(manifest, belowRoot);
    }
    // Folders above the one that was given count too, so that a file has one identity however it is reached.
    for (let folder = dirname(path); folder !== dirname(folder); folder = dirname(folder)) {
      const candidates = NAMES.map((name) => join(folder, name));
      const ours = folder.length >= resolve(file.root).length;
      const manifest = await manifestOf(folder, candidates)?.catch((error) =>
        ours ? Promise.reject(error) : undefined,
      );
      const listing = listingOf(manifest, path);
      if (listing) return listing;
    }
    return undefined;
  };
}
