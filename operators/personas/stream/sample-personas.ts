import { map } from "rxjs";
import type { ChangedScope } from "../../archive/archive.js";
import type { Stage } from "../../stream/turns.js";
import type { PersonaUpdate } from "../outputs/outputs.js";
import type { Learner } from "./learner.js";
import type { RefitScheduler } from "./refit-scheduler.js";

export interface Sampling {
  learner: Learner;
  /** Fits a model that is not resumed, before it gives its first answers. */
  firstFit: RefitScheduler | undefined;
  /** How many older documents are resampled for each new one. */
  resample: number;
}

/** Counts the changed scopes' documents and estimates their personas. */
export function samplePersonas({ learner, firstFit, resample }: Sampling): Stage<ChangedScope, PersonaUpdate> {
  function firstModel(scheduler: RefitScheduler): PersonaUpdate[] {
    firstFit = undefined;
    // A starter can answer at once.
    if (learner.sampler.starter) return [learner.storeModel()];
    return Array.from(scheduler.run(() => [learner.storeModel()])).filter((step) => step !== undefined);
  }

  return map((turn) => {
    if (!turn.caughtUp || !learner.hasRecovered) return { ...turn, items: [] };
    learner.resampleOlder((turn.arrivals?.documents ?? 0) * resample);
    const model = firstFit ? firstModel(firstFit) : [];
    const items = [...model, ...turn.items.map((scope) => learner.follow(scope)), ...learner.answers.takeSome()];
    return { ...turn, items, backlog: turn.backlog || !learner.answers.isEmpty };
  });
}
