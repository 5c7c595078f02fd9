import { join } from "node:path";
import { defer, mergeMap, type Observable, of, retry } from "rxjs";
import type { Change } from "../../operators/archive/stages.js";
import type { Batch } from "../../operators/stream/batch.js";
import { DamagedState } from "../../operators/stream/state-store.js";
import { type Commit, Flow } from "../../pipelines/flow.js";
import { type Claim, roleInputs } from "../../pipelines/log.js";
import { modelPipeline } from "../../pipelines/model.js";
import { currentBytes } from "../../pipelines/snapshot.js";
import type { Message, TopicName } from "../../schemas/topics.js";
import { countdown } from "../engine/backlog-progress.js";
import { inThread } from "../engine/operator-thread.js";
import { packageFile, packageManifest } from "../package-files.js";
import type { Settings } from "../settings/schema.js";
import { LocalStore } from "../state/local-store.js";
import { resumeFrom } from "../state/resume.js";
import type { ModelSetup } from "../state/serve-model.js";
import type { RoleContext } from "./role.js";

/** Between releases, raise it whenever the same log would give another state: a new layout, or new rules for names. */
const STATE_FORMAT = 3;

export interface Model {
  role: "personas" | "relations";
  /** The file in `dist/` that calls `serveModel`. */
  thread: string;
  /** Its topics that stay small, which it is given whole at every start. */
  smallTopics: readonly TopicName[];
  /** Its topics that grow with the archive. The store mirrors them, and their tail comes ahead of the input. */
  largeTopics: readonly TopicName[];
  /** The settings on which its state depends. When they change, the store is rebuilt. */
  stateSettings(settings: Settings): unknown[];
}

async function start(model: Model, folder: string, context: RoleContext, claim: Claim): Promise<Observable<Commit>> {
  const { log, settings, logger, lifetime } = context;
  const { role, largeTopics } = model;
  const found: ModelSetup<Settings>["found"] = {};
  for (const topic of model.smallTopics) found[topic] = [...(await currentBytes(log, topic)).values()];

  const source = settings.kafka ? [settings.kafka, settings.topicPrefix] : "embedded";
  const signature = JSON.stringify([packageManifest().version, STATE_FORMAT, source, model.stateSettings(settings)]);
  const ends = await log.ends([...largeTopics, ...roleInputs[role]]);
  const { position, discarded } = await resumeFrom(folder, signature, ends);
  const isRebuild = discarded !== undefined && Object.values(claim.committed).some((offset) => offset > 0);
  if (isRebuild) logger.info(`rebuilding the state store from the log, because ${discarded}`);

  const flow = new Flow(claim, lifetime);
  const updateModel = inThread<Batch<Change>, Batch<Message>>(
    packageFile(model.thread),
    {
      settings,
      found,
      untilIdle: lifetime.inputDone !== undefined,
      state: { folder, signature },
    } satisfies ModelSetup<Settings>,
    {
      stopping: lifetime.stopping,
      warn: (message) => logger.warn(message),
      onBacklog: countdown(`changes answered by ${role}`, logger),
      whenCommitted: () => flow.whenCommitted().then(() => log.ends(largeTopics)),
    },
  );
  const onRead = isRebuild ? countdown(`records read by ${role}`, logger) : () => {};
  return modelPipeline({ log, flow, largeTopics, from: position, ends, onRead, updateModel });
}

/** Runs a model in a thread of its own, from where its state store left off. */
export function runModel(model: Model, context: RoleContext): Observable<Commit> {
  const folder = join(context.settings.data, "state", model.role);
  function rebuildIfDamaged(error: unknown): Observable<unknown> {
    if (!(error instanceof DamagedState)) throw error;
    context.logger.warn(`the state store in ${folder} is damaged: ${error.message}`);
    LocalStore.discard(folder);
    return of(null);
  }
  return context.log
    .work(model.role, (claim) => defer(() => start(model, folder, context, claim)).pipe(mergeMap((commits) => commits)))
    .pipe(retry({ count: 1, delay: rebuildIfDamaged }));
}
