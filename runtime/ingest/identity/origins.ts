import { hash } from "node:crypto";
import type { Log } from "../../../pipelines/log.js";
import { readToEnd } from "../../../pipelines/snapshot.js";
import { documentKey, keyOf } from "../../../schemas/keys.js";
import type { Document, Origin } from "../../../schemas/records.js";
import { type Message, type TopicName, topics } from "../../../schemas/topics.js";
import { holdsManyDocuments, nameParts } from "../files.js";
import { episodeId } from "../metadata/ids.js";
import { seriesKey } from "../metadata/series.js";
import { isCmuPlots } from "../readers/cmu.js";
import { type Address, documentFrom, kindAt } from "./stored.js";

/** An origin before it is stored under any key. */
export type Provenance = Omit<Origin, "key">;

/** Present once the documents that were stored before origins were kept have theirs. */
const COMPLETE = keyOf("complete");

export const digestOf = (body: string | Uint8Array): string => hash("sha256", body).slice(0, 16);

export const textDigest = ({ text, content }: Document): string => digestOf(text ?? content!);

export const addressIn = ({ topic, id }: Provenance): Address => ({ topic: topic as TopicName, key: id });

/** Whether a document is one of those that a table or a list holds. */
export const isPart = ({ source, format }: Document): boolean =>
  format === "csv" || holdsManyDocuments(nameParts(source ?? "").extension) || isCmuPlots(source ?? "");

/** What tells a document from the others of its file, whatever its series is called and its id is made from. */
const partOf = (document: Document) =>
  isPart(document) ? [document.season ?? "", document.episode ?? `${document.title} ${document.released}`] : [];

/** The keys of the `origins` topic. Under each stands the record that last answered to it. */
export const originKeys = {
  /** It outlives the record, which is how a removal is remembered. */
  record: ({ topic, key }: Address) => keyOf("record", topic, key),
  file: (document: Document) => keyOf("file", document.source ?? "", ...partOf(document)),
  text: (digest: string) => keyOf("text", digest),
  unreadable: (source: string) => keyOf("unreadable", source),
  series: (name: string) => keyOf("series", seriesKey(name)),
};

/** The keys by which a document is found again when it comes under another id. */
export const tracingKeys = (document: Document, digest: string): string[] => [
  originKeys.file(document),
  originKeys.text(digest),
];

export const originMessages = ({ topic, id, series, source, digest }: Provenance, keys: readonly string[]): Message[] =>
  keys.map((key) => topics.origins.message({ key, topic, id, series, source, digest }));

/** The first release did not record whether an id was stated. One that was made up names its episode or its file. */
const mayChangeId = (document: Document) =>
  !isPart(document) ||
  document.id === episodeId(document) ||
  document.id.toLowerCase().includes(nameParts(document.source!).stem);

async function originsOfEntries(log: Log, entries: readonly Message[], spelled: Set<string>): Promise<Message[]> {
  const records = entries.filter(({ key, value }) => key !== null && value) as Array<Address & { value: Uint8Array }>;
  const letterKey = (address: Address) => documentKey({ kind: kindAt(address), document: address.key });
  const deadLetters = await log.lookUp("dead-letters", records.map(letterKey));
  return records.flatMap((record) => {
    const { topic, key: id, value } = record;
    const document = topic === "casts" ? undefined : documentFrom(value);
    const { series = null, source = null } = document ?? {};
    const digest = document ? textDigest(document) : digestOf(value);
    const keys = [originKeys.record(record)];
    if (series !== null && !spelled.has(seriesKey(series))) {
      spelled.add(seriesKey(series));
      keys.push(originKeys.series(series));
    }
    if (document && source && mayChangeId(document)) keys.push(...tracingKeys(document, digest));
    if (source && deadLetters.has(letterKey(record))) keys.push(originKeys.unreadable(source));
    return originMessages({ topic, id, series, source, digest }, keys);
  });
}

/** Gives origins to what an earlier release stored. It reads the archive once, and starts again if it is cut short. */
export async function recordEarlierOrigins(log: Log): Promise<void> {
  if ((await log.lookUp("origins", [COMPLETE])).size > 0) return;
  const spelled = new Set<string>();
  for await (const entries of readToEnd(log, ["scripts", "summaries", "casts"])) {
    const messages = await originsOfEntries(log, entries, spelled);
    if (messages.length > 0) await log.append(messages);
  }
  await log.append(originMessages({ topic: "origins", id: "", series: null, source: null, digest: "" }, [COMPLETE]));
}
