import { crc32 } from "node:zlib";
import type { Correction } from "../../schemas/correction.js";
import { scopeOf } from "../../schemas/keys.js";
import type { Cast, Extraction, Placement } from "../../schemas/records.js";
import { textOrder } from "../../schemas/story-order.js";
import type { SeriesCharacter } from "../characters/series/resolve-characters.js";
import { groupBy } from "../lists.js";
import type { DocumentMetadata, StoredDocument } from "./stored-document.js";

/** A series, or a work that is in none, with who is who in it. Both models start from this. */
export interface ResolvedScope {
  scope: string;
  series: string | null;
  /** In story order. None when the scope is gone. */
  documents: ResolvedDocument[];
  cast: Cast | null;
  /** Those of `persona` and `relationship` name characters by today's keys. */
  corrections: Correction[];
}

/** One character in one document, under however many names. */
export interface Part {
  character: SeriesCharacter;
  /** The one that it chiefly goes by here comes first. */
  names: [string, ...string[]];
  /** False for someone who is only talked about. */
  present: boolean;
}

/** Where a document stands among the others. */
export interface Standing extends Pick<Placement, "scope" | "series" | "place" | "corrections"> {
  /** The same for a script and the summary that retells it, which are one appearance. */
  work: string;
}

export interface ResolvedDocument extends Omit<DocumentMetadata, "series">, Standing {
  /** Its `documentKey`. */
  key: string;
  /** By the names in its extraction. A name that is no one, or that an editor hid, is absent. */
  characters: ReadonlyMap<string, SeriesCharacter>;
  parts: Part[];
  /** Changes when its extraction does, or which character any of its names stands for. */
  fingerprint: string;
  /** Null where the document's own metadata says all. */
  placement: Placement | null;
  /** Decodes its extraction anew, and only until the scope changes. Keep what is derived from it for as long as the fingerprint holds. */
  read(): Extraction;
}

type Placed = Pick<ResolvedDocument, "place" | "key">;

export const inStoryOrder = (one: Placed, other: Placed): number =>
  textOrder(one.place, other.place) || textOrder(one.key, other.key);

function partsOf({ names }: StoredDocument, characters: ResolvedDocument["characters"]): Part[] {
  const listed = names.characters.filter(({ name }) => characters.has(name));
  return Array.from(groupBy(listed, ({ name }) => characters.get(name)!.name).values(), (appearances) => {
    const chief = appearances.find(({ speaks }) => speaks) ?? appearances[0]!;
    return {
      character: characters.get(chief.name)!,
      names: [chief.name, ...appearances.filter((each) => each !== chief).map(({ name }) => name)],
      present: appearances.some(({ present }) => present),
    };
  });
}

export function resolveDocument(
  stored: StoredDocument,
  standing: Standing,
  characters: ResolvedDocument["characters"],
  read: () => Extraction,
): ResolvedDocument {
  const { key, metadata } = stored;
  const { scope, series, place, corrections } = standing;
  const parts = partsOf(stored, characters);
  const naming = crc32(parts.map(({ character, names }) => [character.name, ...names].join("\t")).join("\n"));
  const isAsGiven = scope === scopeOf(metadata) && place === stored.place && corrections.length === 0;
  return {
    key,
    ...metadata,
    ...standing,
    characters,
    parts,
    fingerprint: `${stored.digest}${naming.toString(36)}`,
    placement: isAsGiven
      ? null
      : { document: metadata.document, kind: metadata.kind, scope, series, place, corrections },
    read,
  };
}
