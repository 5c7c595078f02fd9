import type { Log } from "../../pipelines/log.js";
import { readToEnd } from "../../pipelines/snapshot.js";
import { decodeInput } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import { keyOf } from "../../schemas/keys.js";
import type { Document, Kind } from "../../schemas/records.js";
import { documentTopics, type Message, topics } from "../../schemas/topics.js";
import { originKeys, recordEarlierOrigins } from "../ingest/identity/origins.js";

const kindsOf = (kind?: Kind): Kind[] => (kind ? [kind] : ["script", "summary"]);

const quoted = (ids: string[]) => ids.map((id) => JSON.stringify(id)).join(", ");

/** Sends a tombstone for each id, or for none if any is unknown or ambiguous. Gives how many. */
export async function removeDocuments(log: Log, ids: string[], kind?: Kind): Promise<number> {
  const tombstones = new Map<string, Message[]>(ids.map((id) => [id, []]));
  for (const topic of kindsOf(kind).map((each) => documentTopics[each])) {
    for (const id of (await log.lookUp(topic.name, ids)).keys()) tombstones.get(id)!.push(topic.tombstone(id));
  }
  const found = (times: number) => [...tombstones].filter(([, each]) => each.length === times).map(([id]) => id);
  const [unknown, ambiguous] = [found(0), found(2)];
  if (unknown.length > 0)
    throw new InputError(`no ${kind ?? "document"} has the id ${quoted(unknown)}. Nothing was removed.`);
  if (ambiguous.length > 0) {
    throw new InputError(
      `a script and a summary both have the id ${quoted(ambiguous)}. Choose with --kind. Nothing was removed.`,
    );
  }
  await recordEarlierOrigins(log);
  await log.append([...tombstones.values()].flat());
  return tombstones.size;
}

/** Undefined when the record is too broken to say. */
function seriesOf(bytes: Uint8Array): string | null | undefined {
  try {
    const { series } = decodeInput(topics.scripts, bytes) as Partial<Document>;
    return series == null ? null : String(series);
  } catch {
    return undefined;
  }
}

async function idsInSeries(log: Log, series: string, kind: Kind): Promise<string[]> {
  const seriesById = new Map<string, string | null | undefined>();
  for await (const entries of readToEnd(log, [documentTopics[kind].name])) {
    for (const { key, value } of entries) if (key !== null) seriesById.set(key, value && seriesOf(value));
  }
  // Behind an unreadable revision, the last good one still stands.
  const unreadable = [...seriesById].filter(([, found]) => found === undefined).map(([id]) => keyOf(kind, id));
  for (const { value } of unreadable.length > 0 ? (await log.lookUp("extractions", unreadable)).values() : []) {
    const standing = topics.extractions.codec.decode(value!);
    seriesById.set(standing.document, standing.series);
  }
  return [...seriesById].filter(([, found]) => found === series).map(([id]) => id);
}

/** Removes the documents of a series and, unless only one kind goes, its cast. Gives how many documents. */
export async function removeSeries(log: Log, series: string, kind?: Kind): Promise<number> {
  let documents: Message[] = [];
  for (const each of kindsOf(kind)) {
    documents = documents.concat((await idsInSeries(log, series, each)).map(documentTopics[each].tombstone));
  }
  const cast = !kind && (await log.lookUp("casts", [series])).has(series) ? [topics.casts.tombstone(series)] : [];
  if (documents.length + cast.length === 0)
    throw new InputError(`no ${kind ?? "document"} is in the series ${quoted([series])}`);
  await recordEarlierOrigins(log);
  // Once a series is gone, its name may come back in another spelling.
  const spelling = kind ? [] : [topics.origins.tombstone(originKeys.series(series))];
  await log.append([...documents, ...cast, ...spelling]);
  return documents.length;
}
