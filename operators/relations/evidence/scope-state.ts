import { crc32 } from "node:zlib";
import { INVERSE_KIND, type KindName } from "../../../schemas/kinds.js";
import type { ResolvedDocument, ResolvedScope } from "../../archive/resolved-scope.js";
import { coupleKeyOf } from "./couple.js";
import type { Members } from "./members.js";

/** A document as it was when its couples were counted. */
export interface CountedDocument extends Pick<ResolvedDocument, "key" | "document" | "kind" | "work" | "place"> {
  /** Changes whenever counting it again would give something else. */
  fingerprint: number;
  /** Changes with what its characters are shown as. */
  naming: number;
}

/** What is kept of a scope, so that a change to it can be traced to the couples that it bears on. */
export interface ScopeState {
  /** By the numbers that couples know them by. The number of one that has left is free for another. */
  documents: Array<CountedDocument | null>;
  /** By the couple's key. */
  corrected: Map<string, KindName[]>;
}

export const blankScope = (): ScopeState => ({ documents: [], corrected: new Map() });

const counted = new WeakMap<ResolvedDocument, CountedDocument>();

function asCounted(source: ResolvedDocument): CountedDocument {
  const known = counted.get(source);
  if (known) return known;
  const { key, document, kind, work, place, parts } = source;
  const facts = parts.map(({ character }) => `${character.gender}${character.age}`);
  const names = parts.map(({ character }) => [character.displayName, character.corrections]);
  const fingerprint = crc32([source.fingerprint, place, work, ...facts].join()) | 0;
  const naming = crc32(JSON.stringify(names)) | 0;
  return counted.set(source, { key, document, kind, work, place, fingerprint, naming }).get(source)!;
}

/** A revised document both leaves and arrives. */
export interface DocumentChanges {
  left: Array<{ number: number; key: string }>;
  arrived: Array<{ number: number; source: ResolvedDocument }>;
  renamed: ResolvedDocument[];
}

/** Brings the state's documents up to date. */
export function followDocuments({ documents }: ResolvedScope, state: ScopeState): DocumentChanges {
  const changes: DocumentChanges = { left: [], arrived: [], renamed: [] };
  const uncounted = new Map(documents.map((source) => [source.key, source]));
  state.documents = state.documents.map((known, number) => {
    if (!known) return null;
    const source = uncounted.get(known.key);
    const wanted = source && asCounted(source);
    if (wanted?.fingerprint !== known.fingerprint) {
      changes.left.push({ number, key: known.key });
      return null;
    }
    if (wanted.naming !== known.naming) changes.renamed.push(source!);
    uncounted.delete(known.key);
    return wanted;
  });
  let number = 0;
  for (const source of uncounted.values()) {
    while (state.documents[number]) number++;
    state.documents[number] = asCounted(source);
    changes.arrived.push({ number, source });
  }
  return changes;
}

/** Brings the editors' kinds up to date, and gives the keys of the couples for which they have changed. */
export function followCorrections({ scope, corrections }: ResolvedScope, state: ScopeState, cast: Members): string[] {
  const former = state.corrected;
  state.corrected = new Map();
  for (const correction of corrections) {
    if (correction.type !== "relationship") continue;
    const { subject, object, kinds } = correction;
    if (subject === object || !cast.has(subject) || !cast.has(object)) continue;
    state.corrected.set(
      coupleKeyOf(scope, subject, object),
      subject < object ? kinds : kinds.map((kind) => INVERSE_KIND[kind]),
    );
  }
  return [...former.keys(), ...state.corrected.keys()].filter(
    (key) => former.get(key)?.join() !== state.corrected.get(key)?.join(),
  );
}
