import { map } from "rxjs";
import type { Archive } from "../../archive/archive.js";
import type { Stage } from "../../stream/turns.js";
import type { Learner } from "./learner.js";

/** Between two turns the store can be saved, which frees memory. */
const STEPS_PER_TURN = 200;

/** Holds the input back while a model that is not resumed reads the archive. */
export function recoverSample(archive: Archive, learner: Learner): Stage<never, never> {
  const recovery = learner.recover(archive);
  return map((turn) => {
    if (!turn.caughtUp || learner.hasRecovered) return turn;
    for (let step = 0; step < STEPS_PER_TURN && !learner.hasRecovered; step++) recovery.next();
    return { ...turn, backlog: !learner.hasRecovered };
  });
}
