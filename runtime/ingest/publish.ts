import type { Log } from "../../pipelines/log.js";
import { decodeDocument, revisionOf } from "../../schemas/document.js";
import { InputError } from "../../schemas/errors.js";
import type { Document, Kind } from "../../schemas/records.js";
import { documentTopics, type Message, type TopicName, topics } from "../../schemas/topics.js";
import { collisionWith } from "./claims.js";
import type { Found } from "./found.js";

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

type Keyed = Message & { key: string; value: Uint8Array };

interface Pending {
  found: Found;
  message?: Keyed;
}

const BATCH_BYTES = 4 << 20;
const LEAST_BYTES_COUNTED = 1000;

function messageOf(found: Found): Keyed | undefined {
  if (found.type === "document") return documentTopics[found.kind].message(found.document) as Keyed;
  if (found.type === "cast") return topics.casts.message(found.cast) as Keyed;
  if (found.type === "skipped" || !found.unreadable) return undefined;
  const { kind, id, value } = found.unreadable;
  return { topic: documentTopics[kind].name, key: id, value };
}

function documentIn(value: Uint8Array): Document | undefined {
  try {
    return decodeDocument(value);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

type Objection = Pick<Outcome, "status" | "remark">;

/** Why a message should not replace the value that its key has now. */
async function objectionTo({ found, message }: Required<Pending>, now: Uint8Array, log: Log, replace = false) {
  if (Buffer.compare(now, message.value) === 0) return { status: "unchanged" } as const;
  const stored = found.type === "cast" ? undefined : documentIn(now);
  if (!stored) return undefined;
  const isSame = found.type === "document" && revisionOf(stored) === revisionOf(found.document);
  if (isSame && !replace) return { status: "unchanged" } as const;
  const collision = replace ? undefined : await collisionWith(stored, found, log);
  return collision ? ({ status: "refused", remark: collision } as const) : undefined;
}

function oversize({ key, value }: Keyed, { maxMessageBytes }: Log): Objection | undefined {
  const bytes = Buffer.byteLength(key) + value.length;
  if (bytes <= maxMessageBytes) return undefined;
  return { status: "refused", remark: `its ${bytes} bytes are over the log's limit of ${maxMessageBytes}: split it` };
}

function outcomeOf(found: Found, objection?: Objection): Outcome {
  const { place } = found;
  if (found.type === "refused" || found.type === "skipped") return { status: found.type, place, remark: found.cause };
  if (found.type === "cast") return { status: "taken", place, what: "cast", ...objection };
  return { place, what: found.kind, ...(objection ?? { status: "taken", remark: found.note }) };
}

async function currentValues(log: Log, batch: readonly Pending[]) {
  const messages = batch.flatMap(({ message }) => message ?? []);
  const current = new Map<TopicName, Map<string, Message>>();
  for (const topic of new Set(messages.map((message) => message.topic))) {
    const keys = messages.filter((message) => message.topic === topic).map(({ key }) => key);
    current.set(topic, await log.lookUp(topic, keys));
  }
  return current;
}

async function publishBatch(log: Log, batch: readonly Pending[], { replace }: PublishOptions): Promise<Outcome[]> {
  const current = await currentValues(log, batch);
  const messages: Message[] = [];
  const outcomes: Outcome[] = [];
  for (const { found, message } of batch) {
    let objection: Objection | undefined;
    if (message) {
      const values = current.get(message.topic)!;
      const now = values.get(message.key)?.value;
      if (now) objection = await objectionTo({ found, message }, now, log, replace);
      objection ??= oversize(message, log);
      if (!objection) {
        messages.push(message);
        values.set(message.key, message);
      }
    }
    outcomes.push(outcomeOf(found, objection));
  }
  if (messages.length > 0) await log.append(messages);
  return outcomes;
}

/** Appends what is new or changed, a few megabytes at a time, and tells what became of each once that is durable. */
export async function* publish(
  log: Log,
  inputs: AsyncIterable<Found> | Iterable<Found>,
  options: PublishOptions = {},
): AsyncGenerator<Outcome> {
  let batch: Pending[] = [];
  let bytes = 0;
  for await (const found of inputs) {
    const message = messageOf(found);
    batch.push({ found, message });
    bytes += Math.max(message?.value.length ?? 0, LEAST_BYTES_COUNTED);
    if (bytes < BATCH_BYTES) continue;
    yield* await publishBatch(log, batch, options);
    [batch, bytes] = [[], 0];
  }
  yield* await publishBatch(log, batch, options);
}
