import { pipe } from "rxjs";
import type { Message } from "../../schemas/topics.js";
import { Archive } from "../archive/archive.js";
import { applyChanges, type ArchivePorts, type Change, resolveScopes, restorePublished } from "../archive/stages.js";
import { measureArrivals } from "../metrics/measure-arrivals.js";
import type { Stage } from "../stream/turns.js";
import { PersonaOutputs, type PublishedRecords, ROLE } from "./outputs/outputs.js";
import type { PersonaModel } from "./sampler/model.js";
import { fromChunks } from "./sampler/stored-model.js";
import { chooseInitialModel, type RequestedModel } from "./stream/initial-model.js";
import { Learner, type LearnerPorts } from "./stream/learner.js";
import { publishChanges } from "./stream/publish-changes.js";
import { recoverSample } from "./stream/recover-sample.js";
import { refitPersonas } from "./stream/refit-personas.js";
import { RefitScheduler } from "./stream/refit-scheduler.js";
import { samplePersonas } from "./stream/sample-personas.js";

export interface PersonaSettings extends RequestedModel {
  seed: number;
  resample: number;
  settleBudget: number;
}

export interface PersonaPorts extends LearnerPorts, ArchivePorts {
  shippedStarter: PersonaModel;
  now(): number;
}

function resume(settings: PersonaSettings, found: PublishedRecords, ports: PersonaPorts) {
  const stored = fromChunks(found.chunks);
  const initial = chooseInitialModel(settings, stored, ports.shippedStarter);
  const outputs = new PersonaOutputs(initial.firstVersion, found, ports);
  if (initial.resume) outputs.cite(stored!);
  const refit = { changedTuples: 0, tuplesAtLastEm: 0, ...(initial.resume && outputs.status.current.refit) };
  const learner = new Learner(initial, settings.seed, outputs.assignments, refit, ports);
  return { resumes: initial.resume !== undefined, outputs, learner };
}

/** Turns extractions, casts and corrections into the persona topics. */
export function updatePersonas(
  settings: PersonaSettings,
  found: PublishedRecords,
  ports: PersonaPorts,
): Stage<Change, Message> {
  const { now } = ports;
  const { resumes, outputs, learner } = resume(settings, found, ports);
  const scheduler = new RefitScheduler(learner, settings.settleBudget);
  const archive = new Archive(ports.warn, ports.store);

  return pipe(
    restorePublished((message) => outputs.restore(message, archive)),
    applyChanges(archive),
    recoverSample(archive, learner),
    resolveScopes(archive, () => !learner.hasRecovered || !learner.answers.isEmpty, ports.onBacklog),
    samplePersonas({ learner, firstFit: resumes ? undefined : scheduler, resample: settings.resample }),
    refitPersonas({ archive, learner, scheduler, now }),
    publishChanges(outputs, archive, learner),
    measureArrivals(ROLE, now),
  );
}
