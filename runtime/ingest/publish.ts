import type { Log } from "../../pipelines/log.js";
import { revisionOf } from "../../schemas/document.js";
import type { Kind } from "../../schemas/records.js";
import { documentTopics, topics } from "../../schemas/topics.js";
import type { Found, FoundDocument, Identity } from "./found.js";
import { type Address, addressOf, Stored } from "./stored.js";

/** What became of a document, a cast or a file. One that is `taken` is durable in the log. */
export interface Outcome {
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
type Objection = Pick<Outcome, "status" | "remark">;

const BATCH_BYTES = 4 << 20;
const LEAST_BYTES_COUNTED = 1000;
const UNCHANGED: Objection = { status: "unchanged" };

const refused = (remark: string): Objection => ({ status: "refused", remark });

function messageOf(found: Found): Keyed | undefined {
  if (found.type === "document") return documentTopics[found.kind].message(found.document) as Keyed;
  if (found.type === "cast") return topics.casts.message(found.cast) as Keyed;
  if (found.type === "skipped" || !found.unreadable) return undefined;
  return { ...addressOf(found.unreadable), value: found.unreadable.value };
}

/** A file may not take its default id from another file, unless that one could never be read. */
async function collision(claim: Identity & { source?: string | null }, stored: Stored): Promise<Objection | undefined> {
  const holder = claim.source ? stored.document(claim) : undefined;
  if (!holder || holder.source === claim.source || !(await stored.stands(claim))) return undefined;
  const other = holder.source ?? "a document that another program sent";
  return refused(`its id "${claim.id}" belongs to ${other}: give --replace, another --series, or an id in a manifest`);
}

/** The other identities under which this document's file is stored. */
const leftoversOf = ({ formerly = [], document }: FoundDocument, stored: Stored) =>
  formerly.filter((identity) => stored.document(identity)?.source === document.source);

async function objectionToDocument(found: FoundDocument, stored: Stored): Promise<Objection | undefined> {
  const { kind, document, defaultId } = found;
  const before = stored.document({ kind, id: document.id });
  if (before && revisionOf(before) === revisionOf(document)) return UNCHANGED;
  for (const former of found.guessed ? leftoversOf(found, stored) : []) {
    if (former.kind === kind || !(await stored.stands(former))) continue;
    return refused(`it was a ${former.kind} and now reads as a ${kind}: repair it, or give --kind`);
  }
  return defaultId ? collision({ kind, id: document.id, source: document.source }, stored) : undefined;
}

async function objectionTo(found: Found, message: Keyed, stored: Stored, log: Log, { replace }: PublishOptions) {
  const before = stored.value(message);
  if (before && Buffer.compare(before, message.value) === 0) return UNCHANGED;
  const bytes = Buffer.byteLength(message.key) + message.value.length;
  if (bytes > log.maxMessageBytes) {
    return refused(`its ${bytes} bytes are over the log's limit of ${log.maxMessageBytes}: split it`);
  }
  if (replace) return undefined;
  if (found.type === "document") return objectionToDocument(found, stored);
  return found.type === "refused" ? collision(found.unreadable!, stored) : undefined;
}

function outcomeOf(found: Found, objection?: Objection): Outcome {
  const { place } = found;
  if (found.type === "refused" || found.type === "skipped") return { status: found.type, place, remark: found.cause };
  if (found.type === "cast") return { status: "taken", place, what: "cast", ...objection };
  return { place, what: found.kind, ...(objection ?? { status: "taken", remark: found.note }) };
}

async function publishBatch(log: Log, batch: Array<[Found, Keyed?]>, options: PublishOptions): Promise<Outcome[]> {
  const formerly = batch.flatMap(([found]) => (found.type === "document" && found.formerly) || []);
  const stored = await Stored.at(log, [...batch.flatMap(([, message]) => message ?? []), ...formerly.map(addressOf)]);
  const outcomes: Outcome[] = [];
  for (const [found, message] of batch) {
    const objection = message && (await objectionTo(found, message, stored, log, options));
    if (message && !objection) stored.put(message);
    const outcome = outcomeOf(found, objection);
    for (const leftover of found.type === "document" && outcome.status !== "refused"
      ? leftoversOf(found, stored)
      : []) {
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
  inputs: AsyncIterable<Found> | Iterable<Found>,
  options: PublishOptions = {},
): AsyncGenerator<Outcome> {
  let batch: Array<[Found, Keyed?]> = [];
  let bytes = 0;
  for await (const found of inputs) {
    const message = messageOf(found);
    batch.push([found, message]);
    bytes += Math.max(message?.value.length ?? 0, LEAST_BYTES_COUNTED);
    if (bytes < BATCH_BYTES) continue;
    yield* await publishBatch(log, batch, options);
    [batch, bytes] = [[], 0];
  }
  yield* await publishBatch(log, batch, options);
}
