import { map } from "rxjs";
import type { Archive } from "../../archive/archive.js";
import type { Stage } from "../../stream/turns.js";
import type { PersonaUpdate } from "../outputs/outputs.js";
import type { Learner } from "./learner.js";
import type { RefitScheduler } from "./refit-scheduler.js";

/** How long a refit holds the thread before new documents get their turn. */
const SLICE_MS = 20;

export interface Refitting {
  archive: Archive;
  learner: Learner;
  scheduler: RefitScheduler;
  now(): number;
}

/** In idle turns, counts the sample after a restart, and then improves the model on it, stores it, and reviews every scope against it. */
export function refitPersonas({ archive, learner, scheduler, now }: Refitting): Stage<PersonaUpdate, PersonaUpdate> {
  const { sample } = learner.assigner;
  const recount = sample.recount();
  let refit: { steps: Iterator<PersonaUpdate | void>; workedMs: number } | undefined;

  function* review(): Generator<PersonaUpdate | undefined> {
    yield learner.storeModel();
    yield* learner.answers.review(archive);
  }

  function conclude(workedMs: number): PersonaUpdate {
    refit = undefined;
    scheduler.rest(now(), workedMs);
    const { alpha, gamma } = learner.sampler.priors;
    const figures = {
      alpha,
      gamma,
      perplexity: learner.assigner.weigher.perplexity.value,
      settleSeconds: workedMs / 1000,
    };
    return { type: "refitted", figures };
  }

  function slice(finishing: boolean): PersonaUpdate[] {
    const began = now();
    if (!refit && scheduler.isDue(began, finishing)) refit = { steps: scheduler.run(review), workedMs: 0 };
    if (!refit) return [];
    const updates: PersonaUpdate[] = [];
    do {
      const { done, value } = refit.steps.next();
      if (done) return [...updates, conclude(refit.workedMs + now() - began)];
      if (value) updates.push(value);
    } while (now() - began < SLICE_MS);
    refit.workedMs += now() - began;
    return updates;
  }

  return map((turn) => {
    if (turn.idle && !sample.isCounted && !recount.next().done) {
      // A run that ends with nothing to refit has no use for the sample.
      return { ...turn, busy: !turn.finishing || scheduler.isDue(now(), true) };
    }
    const updates = turn.idle ? slice(turn.finishing) : [];
    // After one refit, another may be due at once for what came in meanwhile.
    return { ...turn, items: [...turn.items, ...updates], busy: refit !== undefined || updates.length > 0 };
  });
}
