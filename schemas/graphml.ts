import { keyOf } from "./keys.js";
import type { RelationEmbedding } from "./records.js";

const ATTRIBUTES = {
  node: { label: "string", series: "string" },
  edge: { weight: "int", archetype: "int", drift: "double", modelVersion: "int", vector: "string" },
};

/** XML has no way to write most control characters, or half of a surrogate pair. */
const escaped = (text: string) =>
  text
    .replace(/[&<>\t\n\r]/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(/(?![\x7f-\x9f])[\p{Cc}\p{Cs}\ufffe\uffff]/gu, "\ufffd");

const data = (values: Record<string, string | number | null>) =>
  Object.entries(values)
    .map(([key, value]) => (value === null ? "" : `<data key="${key}">${escaped(String(value))}</data>`))
    .join("");

/** The character network: an edge from whoever speaks to whoever answers, weighted by bigrams. Episodes are left out. */
export function toGraphml(embeddings: RelationEmbedding[]): string {
  const nodes = new Map<string, { id: string; label: string; series: string }>();
  function nodeId(series: string, label: string): string {
    const key = keyOf(series, label);
    if (!nodes.has(key)) nodes.set(key, { id: `n${nodes.size}`, label, series });
    return nodes.get(key)!.id;
  }
  const edges = embeddings
    .filter(({ document }) => document === null)
    .map(({ series, subject, object, bigrams, archetype, drift, modelVersion, vector }) => {
      const values = {
        weight: bigrams,
        archetype,
        drift,
        modelVersion,
        vector: vector.map((value) => value.toPrecision(6)).join(" "),
      };
      return `    <edge source="${nodeId(series, subject)}" target="${nodeId(series, object)}">${data(values)}</edge>`;
    });
  const keys = Object.entries(ATTRIBUTES).flatMap(([owner, types]) =>
    Object.entries(types).map(
      ([id, type]) => `  <key id="${id}" for="${owner}" attr.name="${id}" attr.type="${type}"/>`,
    ),
  );
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
    ...keys,
    '  <graph id="characters" edgedefault="directed">',
    ...Array.from(nodes.values(), ({ id, ...values }) => `    <node id="${id}">${data(values)}</node>`),
    ...edges,
    "  </graph>",
    "</graphml>\n",
  ].join("\n");
}
