import { hash } from "node:crypto";
import type { Extraction } from "../../schemas/records.js";
import { placeOf } from "../../schemas/story-order.js";
import { topics } from "../../schemas/topics.js";
import { type DocumentNames, namesOf } from "../characters/series/resolve-characters.js";

export type DocumentMetadata = Pick<
  Extraction,
  "document" | "kind" | "revision" | "title" | "series" | "season" | "episode" | "released" | "genres"
>;

/** An extraction as the archive keeps it: what decides who is who, and the rest still encoded, which is far smaller. */
export class StoredDocument {
  readonly metadata: DocumentMetadata;
  readonly names: DocumentNames;
  /** Its place in the story by its own metadata. */
  readonly place: string;
  /** Of the extraction, which a better extractor changes while the revision stays. */
  readonly digest: string;
  private readonly bytes: Uint8Array;

  constructor(
    readonly key: string,
    bytes: Uint8Array,
  ) {
    // A copy, because a view would keep the whole of its fetch alive.
    this.bytes = new Uint8Array(bytes);
    const extraction = this.read();
    const { document, kind, revision, title, series, season, episode, released, genres } = extraction;
    this.metadata = { document, kind, revision, title, series, season, episode, released, genres };
    this.names = namesOf(extraction);
    this.place = placeOf(extraction);
    this.digest = hash("sha1", bytes, "base64");
  }

  read(): Extraction {
    return topics.extractions.codec.decode(this.bytes);
  }
}
