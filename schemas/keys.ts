import type { CorrectionRecord, Kind } from "./records.js";

/** A key of several parts is a JSON array, so that no name can be mistaken for a separator. */
export const keyOf = (...parts: Array<string | number>): string => JSON.stringify(parts);

export const partsOf = (key: string): string[] => (JSON.parse(key) as unknown[]).map(String);

export const documentKey = ({ kind, document }: { kind: Kind; document: string }): string => keyOf(kind, document);

/** The scope of a document that stands alone. */
export const ownScopeOf = ({ kind, document }: { kind: Kind; document: string }): string => `${kind}:${document}`;

/** The id of the work whose own scope this is. Null for a series. */
export const workInScope = (scope: string): string | null => /^(?:script|summary):(.+)$/s.exec(scope)?.[1] ?? null;

/** Where a name means one character, by a document's own metadata. A record in `placements` outranks it. */
export const scopeOf = (work: { series: string | null; kind: Kind; document: string }): string =>
  work.series ?? ownScopeOf(work);

/** What is corrected, so that a later word on the same thing replaces the earlier, and a tombstone undoes it. */
export function correctionKey(correction: Partial<CorrectionRecord> & Pick<CorrectionRecord, "type">): string {
  const { type, scope, character, persona, name, subject, object, series } = correction;
  if (type === "persona-name") return keyOf(type, persona!);
  if (type === "series") return keyOf(type, series!);
  if (type === "relationship") return keyOf(type, scope!, ...[subject!, object!].sort());
  return keyOf(type, scope!, character!, ...(type === "split" ? [name!] : []));
}
