import { basename } from "node:path/posix";
import { episodeId } from "../metadata/ids.js";
import { type Candidate, documentCandidate, sourceAt } from "./candidate.js";
import { hasLeft } from "./moves.js";
import { addressIn, originKeys, textDigest } from "./origins.js";
import { isSimilarText } from "./same-work.js";
import { type Address, addressKey, kindAt, type Stored } from "./stored.js";

/** The other addresses that the candidate's file or text had. Their origins must be loaded. */
export function formerAddresses(candidate: Candidate, stored: Stored): Address[] {
  const addresses = candidate.traces.flatMap((key) => stored.origin(key) ?? []).map(addressIn);
  const others = new Map(addresses.map((address) => [addressKey(address), address]));
  others.delete(addressKey(candidate));
  return [...others.values()];
}

/** An id that is made from a path depends on the folder that was given, so a file keeps the one that it first got. */
export function withStoredId(candidate: Candidate, stored: Stored): Candidate {
  const { item } = candidate;
  if (item.type !== "document" || !item.defaultId || episodeId(item.document)) return candidate;
  const { source, series } = item.document;
  const origin = stored.origin(originKeys.file(item.document));
  if (!origin || origin.id === candidate.key || origin.series !== series) return candidate;
  const former = stored.document(addressIn(origin));
  if (!former || episodeId(former) === former.id || sourceAt(addressIn(origin), stored) !== source) return candidate;
  const isFromPath = basename(former.id) === basename(candidate.key);
  if (!isFromPath && !isSimilarText(former, item.document)) return candidate;
  if (stored.value(candidate) && sourceAt(candidate, stored) === source) return candidate;
  return documentCandidate({ ...item, document: { ...item.document, id: origin.id } });
}

/**
 * The stored documents that are this one under another id or kind: from the same file with much the same text, or with
 * the very text from a file that has gone. A file whose name is used again for another work replaces nothing.
 */
export async function predecessorsOf(candidate: Candidate, stored: Stored): Promise<Address[]> {
  const { document, provenance } = candidate;
  const predecessors: Address[] = [];
  for (const address of formerAddresses(candidate, stored)) {
    const [former, source] = [stored.document(address), sourceAt(address, stored)];
    if (!former || source === null) continue;
    const isPredecessor =
      source === provenance.source
        ? (address.key === candidate.key && candidate.ownTraces.length > 0) ||
          isSimilarText(former, document!) ||
          !(await stored.stands(address))
        : textDigest(former) === provenance.digest && hasLeft(source, provenance.source!);
    if (isPredecessor) predecessors.push(address);
  }
  return predecessors;
}

/** Whether a stored script would give way to a summary only because its file has lost its speakers. */
export async function losesSpeakers({ item }: Candidate, predecessors: Address[], stored: Stored): Promise<boolean> {
  if (item.type !== "document" || item.kind !== "summary" || !item.guessed) return false;
  for (const address of predecessors) if (kindAt(address) === "script" && (await stored.stands(address))) return true;
  return false;
}

/** Whether this very text was published and then removed, under this id or another that its file had. */
export function wasRemoved(candidate: Candidate, stored: Stored): boolean {
  const { digest, source } = candidate.provenance;
  if (stored.value(candidate)) return false;
  return [candidate, ...formerAddresses(candidate, stored)].some((address) => {
    const origin = stored.origin(originKeys.record(address));
    if (origin?.digest !== digest || stored.value(address)) return false;
    return address === candidate || (origin.source !== null && hasLeft(origin.source, source!));
  });
}
