import type { Log } from "../../../pipelines/log.js";
import { readToEnd } from "../../../pipelines/snapshot.js";
import { type Correction, decodeCorrection } from "../../../schemas/correction.js";
import { InputError } from "../../../schemas/errors.js";
import type { TopicName } from "../../../schemas/topics.js";
import type { Selector } from "../../analytics/sql.js";
import { documentOfScope, worksWithIds } from "../lookups/works.js";

export interface Standing<Value> {
  value: Value;
  /** When it was made, as an ISO time. */
  time: string;
}

/** The records that a topic has now, by key and latest last. One that cannot be read has no effect, and is left out. */
export async function standingIn<Value>(
  log: Log,
  topic: TopicName,
  decode: (bytes: Uint8Array) => Value,
): Promise<Map<string, Standing<Value>>> {
  const standing = new Map<string, Standing<Value>>();
  for await (const entries of readToEnd(log, [topic])) {
    for (const { key, value, timestamp } of entries) {
      if (key === null) continue;
      standing.delete(key);
      try {
        if (value) standing.set(key, { value: decode(value), time: new Date(timestamp).toISOString() });
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
  }
  return standing;
}

export const latestFirst = <Value>(standing: Map<string, Standing<Value>>): Standing<Value>[] =>
  [...standing.values()].reverse().sort((one, other) => Date.parse(other.time) - Date.parse(one.time));

export const standingCorrections = (log: Log): Promise<Map<string, Standing<Correction>>> =>
  standingIn(log, "corrections", decodeCorrection);

/** Null for a persona's name, which concerns the whole archive. */
export const scopeOfCorrection = (correction: Correction): string | null =>
  correction.type === "persona-name" ? null : correction.type === "series" ? correction.series : correction.scope;

/** The scopes whose corrections hold in this one: itself, and those that its works had before they joined it. */
export async function scopesHeldIn(
  tables: Selector,
  scope: string,
  corrections: Iterable<Correction>,
): Promise<string[]> {
  const named = new Set(Array.from(corrections, (each) => scopeOfCorrection(each) ?? ""));
  const works = await worksWithIds(
    tables,
    [...named].flatMap((each) => documentOfScope(each) ?? []),
  );
  const joined = new Set(works.flatMap((work) => (work.scope === scope ? work.document : [])));
  return [scope, ...[...named].filter((each) => each !== scope && joined.has(documentOfScope(each) ?? ""))];
}

/** The keys of the characters that it names. */
export function charactersIn(correction: Correction): string[] {
  if (correction.type === "relationship") return [correction.subject, correction.object];
  if (correction.type === "merge") return [correction.character, correction.into];
  return "character" in correction ? [correction.character] : [];
}

/** The name under which an editor merged or hid this character, or else their key. */
export const formerNameIn = (correction: Correction, key: string): string =>
  ((correction.type === "merge" || correction.type === "hide") && correction.character === key && correction.name) ||
  key;
