import type { Log } from "../../pipelines/log.js";
import { documentKey } from "../../schemas/keys.js";
import type { Document, Kind } from "../../schemas/records.js";
import { checked } from "./check.js";
import type { Found } from "./found.js";

/** The file that claims an id by default, and so may not take it from another. */
function claimantOf(found: Found): { kind: Kind; source?: string | null } | undefined {
  if (found.type === "refused") return found.unreadable;
  return found.type === "document" && found.defaultId ? { kind: found.kind, source: found.document.source } : undefined;
}

/** Why a file may not have the id of this stored document. A file that could never be read holds no id. */
export async function collisionWith(stored: Document, found: Found, log: Log): Promise<string | undefined> {
  const { kind, source } = claimantOf(found) ?? {};
  if (!kind || !source || stored.source === source) return undefined;
  const readable = (await checked(stored.id, stored, { kind, defaultId: false })).type === "document";
  const holds = readable || (await log.lookUp("extractions", [documentKey({ kind, document: stored.id })])).size > 0;
  if (!holds) return undefined;
  const holder = stored.source ?? "a document that another program sent";
  return `its id "${stored.id}" belongs to ${holder}: give --replace, another --series, or an id in a manifest`;
}
