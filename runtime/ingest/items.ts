import { InputError } from "../../schemas/errors.js";
import type { Cast, Document, Kind } from "../../schemas/records.js";

/** What reading a file gives, one or many times. `place` names the file, and the line or row where that helps. */
export type Item = DocumentItem | CastItem | Refusal | Skip;

export interface DocumentItem {
  type: "document";
  place: string;
  kind: Kind;
  document: Document;
  /** Whether the id was made from a path or from metadata, and not stated by the user. */
  defaultId: boolean;
  /** Whether nothing but its text says what kind it is. */
  guessed?: boolean;
  /** Something that the user should know about how it was read. */
  note?: string;
}

export interface CastItem {
  type: "cast";
  place: string;
  cast: Cast;
}

export interface Refusal {
  type: "refused";
  place: string;
  /** With the remedy. */
  cause: string;
  /** The record as it is, when it has an identity. Published, it becomes a dead letter. */
  unreadable?: Unreadable;
}

export interface Unreadable {
  kind: Kind;
  id: string;
  source: string | null;
  defaultId: boolean;
  value: Uint8Array;
}

export interface Skip {
  type: "skipped";
  place: string;
  cause: string;
}

/** Adds to what the user is told of how a document was read. */
export function withNote<Each extends Item>(item: Each, note: string | undefined): Each {
  return item.type === "document" && note ? { ...item, note: item.note ? `${item.note}; ${note}` : note } : item;
}

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  ENOTDIR: "there is no such file or folder",
  EISDIR: "it is a folder, not a file",
  EACCES: "permission to read it was denied",
  Z_DATA_ERROR: "it is not valid gzip: fetch it again",
  Z_BUF_ERROR: "its gzip data is cut short: fetch it again",
};

/** Turns a fault of the input or of the file system into a refusal. Any other error is ours, and is thrown on. */
export function refusal(place: string, error: unknown, unreadable?: Unreadable): Refusal {
  const { errno, code = "", message } = error as NodeJS.ErrnoException;
  if (!(error instanceof InputError) && errno === undefined) throw error;
  return { type: "refused", place, cause: SYSTEM_CAUSES[code] ?? message, unreadable };
}
