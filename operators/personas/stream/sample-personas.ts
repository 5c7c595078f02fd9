import { map } from "rxjs";
import type { Archive, ChangedScope } from "../../archive/archive.js";
import type { Stage } from "../../stream/turns.js";
import type { PersonaUpdate } from "../outputs/outputs.js";
import type { Learner } from "./learner.js";
import type { RefitScheduler } from "./refit-scheduler.js";

export interface Sampling {
  archive: Archive;
  learner: Learner;
  /** Fits a model that is not resumed, before it gives its first answers. */
  firstFit: RefitScheduler | undefined;
  /** How many older documents are resampled for each new one. */
  resample: number;
}

/** Counts the changed scopes' documents and estimates their personas. The first turn that has caught up recovers. */
export function samplePersonas({ archive, learner, firstFit, resample }: Sampling): Stage<ChangedScope, PersonaUpdate> {
  let hasRecovered = false;

  function recover(): PersonaUpdate[] {
    hasRecovered = true;
    learner.recover(archive);
    if (!firstFit) return [];
    // A starter can answer at once.
    if (learner.sampler.starter) return [learner.storeModel()];
    return Array.from(firstFit.run(() => [learner.storeModel()])).filter((step) => step !== undefined);
  }

  return map((turn) => {
    if (!turn.caughtUp) return { ...turn, items: [] };
    if (hasRecovered) learner.resampleOlder((turn.arrivals?.documents ?? 0) * resample);
    const recovery = hasRecovered ? [] : recover();
    return { ...turn, items: [...recovery, ...turn.items.flatMap((scope) => learner.follow(scope))] };
  });
}
