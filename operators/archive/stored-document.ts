import { hash } from "node:crypto";
import type { Extraction } from "../../schemas/records.js";
import { placeOf } from "../../schemas/story-order.js";
import { type DocumentNames, namesOf } from "../characters/series/resolve-characters.js";

export type DocumentMetadata = Pick<
  Extraction,
  "document" | "kind" | "revision" | "title" | "series" | "season" | "episode" | "released" | "genres"
>;

/** What decides a document's scope, its place and who is who in it. The rest is decoded only when a model asks. */
export interface StoredDocument {
  key: string;
  metadata: DocumentMetadata;
  names: DocumentNames;
  /** Its place in the story by its own metadata. */
  place: string;
  /** Of the encoded extraction, which a better extractor changes while the revision stays. */
  digest: string;
}

export const digestOf = (bytes: Uint8Array): string => hash("sha1", bytes, "base64").slice(0, 16);

export function storedDocument(key: string, digest: string, extraction: Extraction): StoredDocument {
  const { document, kind, revision, title, series, season, episode, released, genres } = extraction;
  const metadata = { document, kind, revision, title, series, season, episode, released, genres };
  return { key, metadata, names: namesOf(extraction), place: placeOf(extraction), digest };
}
