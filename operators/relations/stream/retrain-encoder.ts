import { concatMap } from "rxjs";
import type { Stage } from "../../stream/turns.js";
import type { Rounds } from "../training/rounds.js";
import type { StaleCouples } from "./stale-couples.js";

/** Starts a training round in another process when one is due, and takes its model into use when it is promoted. */
export const retrainEncoder = (rounds: Rounds, stale: StaleCouples): Stage<never, never> =>
  concatMap(async (turn) => {
    await rounds.checkSettings();
    // One version is published in full before the next is begun.
    if (!turn.idle || !stale.isEmpty) return { ...turn, busy: turn.busy || turn.idle };
    if (rounds.advance(turn.finishing) === "promoted") stale.noteAll();
    return { ...turn, waiting: turn.waiting || rounds.isWaiting };
  });
