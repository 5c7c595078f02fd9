import type { Log } from "../../pipelines/log.js";
import { revisionOf } from "../../schemas/document.js";
import type { Kind } from "../../schemas/records.js";
import { documentTopics, topics } from "../../schemas/topics.js";
import type { Item, DocumentItem, Identity } from "./items.js";
import { type Address, addressOf, Stored } from "./identity/stored.js";

/** What became of a document, a cast or a file. One that is `taken` is durable in the log. */
export interface IngestOutcome {
  status: "taken" | "unchanged" | "skipped" | "refused";
  place: string;
  what?: Kind | "cast";
  /** The cause and remedy of a refusal, the reason for a skip, or a note on how a document was read. */
  remark?: string;
}

export interface PublishOptions {
  /** Lets a file take a default id that another file holds. */
  replace?: boolean;
}

type Keyed = Address & { value: Uint8Array };

/** Why something is not published. */
type Objection = Pick<IngestOutcome, "status" | "remark">;

const BATCH_BYTES = 4 << 20;
const LEAST_BYTES_COUNTED = 1000;
const UNCHANGED: Objection = { status: "unchanged" };

const refused = (remark: string): Objection => ({ status: "refused", remark });

function messageOf(item: Item): Keyed | undefined {
  if (item.type === "document") return documentTopics[item.kind].message(item.document) as Keyed;
  if (item.type === "cast") return topics.casts.message(item.cast) as Keyed;
  if (item.type === "skipped" || !item.unreadable) return undefined;
  return { ...addressOf(item.unreadable), value: item.unreadable.value };
}

/** A file may not take its default id from another file, unless that one could never be read. */
async function collision(claim: Identity & { source?: string | null }, stored: Stored): Promise<Objection | undefined> {
  const holder = claim.source ? stored.document(claim) : undefined;
  if (!holder || holder.source === claim.source || !(await stored.stands(claim))) return undefined;
  const other = holder.source ?? "a document that another program sent";
  return refused(`its id "${claim.id}" belongs to ${other}: give --replace, another --series, or an id in a manifest`);
}

/** The other identities under which this document's file is stored. */
const leftoversOf = ({ formerly = [], document }: DocumentItem, stored: Stored) =>
  formerly.filter((identity) => stored.document(identity)?.source === document.source);

async function objectionToDocument(item: DocumentItem, stored: Stored): Promise<Objection | undefined> {
  const { kind, document, defaultId } = item;
  const before = stored.document({ kind, id: document.id });
  if (before && revisionOf(before) === revisionOf(document)) return UNCHANGED;
  for (const former of item.guessed ? leftoversOf(item, stored) : []) {
    if (former.kind === kind || !(await stored.stands(former))) continue;
    return refused(`it was a ${former.kind} and now reads as a ${kind}: repair it, or give --kind`);
  }
  return defaultId ? collision({ kind, id: document.id, source: document.source }, stored) : undefined;
}

async function objectionTo(item: Item, message: Keyed, stored: Stored, log: Log, { replace }: PublishOptions) {
  const before = stored.value(message);
  if (before && Buffer.compare(before, message.value) === 0) return UNCHANGED;
  const tooLarge = log.sizeRefusal(message);
  if (tooLarge) return refused(tooLarge);
  if (replace) return undefined;
  if (item.type === "document") return objectionToDocument(item, stored);
  return item.type === "refused" ? collision(item.unreadable!, stored) : undefined;
}

function outcomeOf(item: Item, objection?: Objection): IngestOutcome {
  const { place } = item;
  if (item.type === "refused" || item.type === "skipped") return { status: item.type, place, remark: item.cause };
  if (item.type === "cast") return { status: "taken", place, what: "cast", ...objection };
  return { place, what: item.kind, ...(objection ?? { status: "taken", remark: item.note }) };
}

async function publishBatch(log: Log, batch: Array<[Item, Keyed?]>, options: PublishOptions): Promise<IngestOutcome[]> {
  const formerly = batch.flatMap(([item]) => (item.type === "document" && item.formerly) || []);
  const stored = await Stored.at(log, [...batch.flatMap(([, message]) => message ?? []), ...formerly.map(addressOf)]);
  const outcomes: IngestOutcome[] = [];
  for (const [item, message] of batch) {
    const objection = message && (await objectionTo(item, message, stored, log, options));
    if (message && !objection) stored.put(message);
    const outcome = outcomeOf(item, objection);
    for (const leftover of item.type === "document" && outcome.status !== "refused" ? leftoversOf(item, stored) : []) {
      stored.put({ ...addressOf(leftover), value: null });
      outcome.remark ??= `it replaces the ${leftover.kind} "${leftover.id}", which came from the same file`;
    }
    outcomes.push(outcome);
  }
  if (stored.messages.length > 0) await log.append(stored.messages);
  return outcomes;
}

/** Appends what is new or changed, a few megabytes at a time, and tells what became of each once that is durable. */
export async function* publish(
  log: Log,
  inputs: AsyncIterable<Item> | Iterable<Item>,
  options: PublishOptions = {},
): AsyncGenerator<IngestOutcome> {
  let batch: Array<[Item, Keyed?]> = [];
  let bytes = 0;
  for await (const item of inputs) {
    const message = messageOf(item);
    batch.push([item, message]);
    bytes += Math.max(message?.value.length ?? 0, LEAST_BYTES_COUNTED);
    if (bytes < BATCH_BYTES) continue;
    yield* await publishBatch(log, batch, options);
    [batch, bytes] = [[], 0];
  }
  yield* await publishBatch(log, batch, options);
}
