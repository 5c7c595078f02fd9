import { type Candidate, sourceAt } from "./candidate.js";
import { type FolderMoves, hasLeft, isNewer } from "./moves.js";
import { isSameWork, isSimilarText } from "./same-work.js";
import type { Stored } from "./stored.js";

/** Whether a record may take the place of one that came from elsewhere, and what to tell the user. */
export type Ruling = { allowed: true; remark?: string } | { allowed: false; remark: string };

/**
 * An id belongs to the file that first gave it. Another file takes it over when it is that file moved, or, where the
 * id is stated, a later revision of the same work.
 */
export async function rulingOn(candidate: Candidate, stored: Stored, moves: FolderMoves): Promise<Ruling> {
  const { item, document, key, provenance } = candidate;
  const [held, owner] = [stored.document(candidate), sourceAt(candidate, stored)];
  const { source } = provenance;
  if (item.type === "cast" || !held || source === null || owner === source) return { allowed: true };
  const defaultId = item.type === "document" ? item.defaultId : item.unreadable!.defaultId;
  const other = owner ?? "another program";
  const left = owner !== null && hasLeft(owner, source);
  const isMoved = left && (moves.explains(owner, source) || (defaultId && document && isSimilarText(document, held)));
  const mayRevise = left || (!defaultId && (owner === null || isNewer(source, owner)));
  if (isMoved || (mayRevise && document && isSameWork(document, held))) {
    return { allowed: true, remark: `it revises "${key}", which came from ${other}` };
  }
  if (!(await stored.stands(candidate))) return { allowed: true };
  const remedy = defaultId ? "another --series, or an id in a manifest" : "or give it another id";
  return { allowed: false, remark: `its id "${key}" belongs to a document from ${other}: give --replace, ${remedy}` };
}
