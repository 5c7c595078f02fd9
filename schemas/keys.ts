import type { Kind } from "./records.js";

/** A key of several parts is a JSON array, so that no name can be mistaken for a separator. */
export const keyOf = (...parts: Array<string | number>): string => JSON.stringify(parts);

export const partsOf = (key: string): string[] => (JSON.parse(key) as unknown[]).map(String);

export const documentKey = ({ kind, document }: { kind: Kind; document: string }): string => keyOf(kind, document);

/** Where a name means one character: the series, or else the document alone. */
export const scopeOf = (work: { series: string | null; kind: Kind; document: string }): string =>
  work.series ?? `${work.kind}:${work.document}`;
