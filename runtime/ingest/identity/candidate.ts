import type { Document } from "../../../schemas/records.js";
import { documentTopics, topics } from "../../../schemas/topics.js";
import type { CastItem, DocumentItem, Item, Refusal } from "../items.js";
import { digestOf, isPart, originKeys, type Provenance, textDigest, tracingKeys } from "./origins.js";
import { type Address, addressOf, documentFrom, type Stored } from "./stored.js";

/** A record that an item asks to have published: a document, a cast, or what could not be read. */
export interface Candidate extends Address {
  item: DocumentItem | CastItem | Refusal;
  value: Uint8Array;
  document?: Document;
  provenance: Provenance;
  /** The origin keys under which it may be stored from before, with another id or kind. */
  traces: string[];
  /** Those of them that are to lead to it from now on. */
  ownTraces: string[];
}

export function documentCandidate(item: DocumentItem): Candidate {
  const { kind, document, defaultId } = item;
  const { id, series, source } = document;
  const { name: topic, codec } = documentTopics[kind];
  const digest = textDigest(document);
  const tracing = tracingKeys(document, digest);
  const asOtherKind = originKeys.record(addressOf(kind === "script" ? "summary" : "script", id));
  return {
    item,
    topic,
    key: id,
    value: codec.encode(document),
    document,
    provenance: { topic, id, series, source, digest },
    traces: source === null ? [] : [...tracing, asOtherKind, originKeys.unreadable(source)],
    // A record's stated id is all its identity.
    ownTraces: source !== null && (defaultId || document.format === "csv" || !isPart(document)) ? tracing : [],
  };
}

export function candidateOf(item: Item): Candidate | undefined {
  if (item.type === "document") return documentCandidate(item);
  if (item.type === "cast") {
    const { series } = item.cast;
    const value = topics.casts.codec.encode(item.cast);
    const provenance = { topic: "casts", id: series, series, source: null, digest: digestOf(value) };
    return { item, topic: "casts", key: series, value, provenance, traces: [], ownTraces: [] };
  }
  if (item.type === "skipped" || !item.unreadable) return undefined;
  const { kind, id, source, defaultId, value } = item.unreadable;
  const address = addressOf(kind, id);
  const document = documentFrom(value);
  const digest = document ? textDigest(document) : digestOf(value);
  const ownTraces = source !== null && defaultId ? [originKeys.unreadable(source)] : [];
  const provenance = { topic: address.topic, id, series: null, source, digest };
  return { item, ...address, value, document, provenance, traces: [], ownTraces };
}

/** The file that a stored document came from, where that was last seen. Null if another program sent it. */
export function sourceAt(address: Address, stored: Stored): string | null {
  const document = stored.document(address);
  const origin = stored.origin(originKeys.record(address));
  return origin && (!document || origin.digest === textDigest(document)) ? origin.source : (document?.source ?? null);
}
