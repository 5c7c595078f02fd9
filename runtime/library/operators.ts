import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { defer, finalize, map, type OperatorFunction } from "rxjs";
import { extractDocuments, type Submission } from "../../operators/extract.js";
import type { Batch } from "../../operators/stream/batch.js";
import { type DocumentInput, toDocument } from "../../schemas/document.js";
import { messageOf } from "../../schemas/errors.js";
import type { Kind } from "../../schemas/records.js";
import { documentTopics, type Message, topics } from "../../schemas/topics.js";
import { inThread } from "../engine/operator-thread.js";
import { ExtractorPool } from "../extract/pool.js";
import { packageFile } from "../package-files.js";
import { personaModel } from "../personas/persona-model.js";
import type { Model } from "../roles/model.js";
import { relationModel } from "../relations/relation-model.js";
import type { extractSettings } from "../settings/engine.js";
import { loadSettings } from "../settings/load.js";
import type { personaSettings } from "../settings/personas.js";
import type { relationSettings } from "../settings/relations.js";
import type { Settings } from "../settings/schema.js";
import { batchOf, toUpdates, type Update, withStage } from "./updates.js";

/** Whatever is left out comes from the `DRAMATIS_*` variables, as for the command. */
type Options<Shapes> = Partial<Pick<Settings, keyof Shapes & keyof Settings>>;

/** Takes a document out again, with all that came of it. */
export interface Removal {
  remove: string;
}

function submissionOf(input: DocumentInput | Removal, kind: Kind, offset: number): Submission {
  const topic = documentTopics[kind];
  const place = { partition: 0, offset };
  if ("remove" in input) return { ...topic.tombstone(input.remove), ...place };
  try {
    return { ...topic.message(toDocument(input)), ...place };
  } catch (error) {
    return {
      topic: topic.name,
      key: input.id ? String(input.id) : null,
      value: null,
      ...place,
      fault: messageOf(error),
    };
  }
}

/**
 * Turns documents into `extractions`, in order and in worker threads. One that cannot be read becomes a record of
 * `dead-letters`. RxJS has no backpressure, so all that the source emits waits in memory.
 */
export function extract(
  kind: Kind,
  options: Options<typeof extractSettings> = {},
): OperatorFunction<DocumentInput | Removal, Update> {
  return (documents) =>
    defer(() => {
      const pool = new ExtractorPool(loadSettings(options));
      return documents.pipe(
        map((input, offset) => batchOf(submissionOf(input, kind, offset))),
        extractDocuments(pool),
        toUpdates(),
        finalize(() => void pool.close()),
      );
    });
}

const toChange = ({ topic, key, value }: Update<"extractions">) =>
  batchOf({ topic, key, value: value && topics.extractions.codec.encode(value), waitingSince: Date.now() });

function learn({ thread }: Model, options: Partial<Settings>): OperatorFunction<Update, Update> {
  const host = { stopping: new AbortController().signal, warn: console.warn, whenCommitted: async () => ({}) };
  return withStage((extractions) =>
    defer(() =>
      extractions.pipe(
        map(toChange),
        inThread<unknown, Batch<Message>>(packageFile(thread), { settings: loadSettings(options), found: {} }, host),
      ),
    ),
  );
}

/** Passes updates on and adds those of the persona topics. The model lasts as long as the subscription. */
export function learnPersonas(options: Options<typeof personaSettings> = {}): OperatorFunction<Update, Update> {
  return learn(personaModel, options);
}

/** Passes updates on and adds those of the relation topics. The encoder lasts as long as the subscription. */
export function learnRelations(options: Options<typeof relationSettings> = {}): OperatorFunction<Update, Update> {
  return (updates) =>
    defer(() => {
      const data = mkdtempSync(join(tmpdir(), "dramatis-encoder-"));
      return updates.pipe(
        learn(relationModel, { ...options, data }),
        finalize(() => rmSync(data, { recursive: true, force: true, maxRetries: 3 })),
      );
    });
}
