import { keyOf } from "./keys.js";
import { PROBABLE } from "./kinds.js";
import type { RelationEmbedding } from "./records.js";

export type NamedPair = RelationEmbedding & { scopeTitle: string; archetypeLabel: string | null };

const ATTRIBUTES = {
  node: { label: "string", character: "string", series: "string", scopeTitle: "string" },
  edge: {
    weight: "int",
    kinds: "string",
    warmth: "double",
    archetype: "int",
    archetypeLabel: "string",
    drift: "double",
    modelVersion: "int",
    vector: "string",
  },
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

/** The character network. An edge says what its source is to its target, and weighs their bigrams and interactions. */
export function toGraphml(pairs: NamedPair[]): string {
  const nodes = new Map<string, { id: string } & Record<keyof typeof ATTRIBUTES.node, string>>();
  function nodeId({ series, scopeTitle }: NamedPair, character: string, name: string | null): string {
    const key = keyOf(series, character);
    if (!nodes.has(key))
      nodes.set(key, { id: `n${nodes.size}`, label: name ?? character, character, series, scopeTitle });
    return nodes.get(key)!.id;
  }
  const edges = pairs.map((pair) => {
    const { bigrams, interactions, kinds, warmth, archetype, archetypeLabel, drift, modelVersion, vector } = pair;
    const values = {
      weight: bigrams + interactions,
      kinds: kinds.flatMap(({ kind, probability }) => (probability >= PROBABLE ? kind : [])).join(" ") || null,
      warmth,
      archetype,
      archetypeLabel,
      drift,
      modelVersion,
      vector: vector.map((value) => value.toPrecision(6)).join(" "),
    };
    const [source, target] = [nodeId(pair, pair.subject, pair.subjectName), nodeId(pair, pair.object, pair.objectName)];
    return `    <edge source="${source}" target="${target}">${data(values)}</edge>`;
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
