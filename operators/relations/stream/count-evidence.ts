import { map } from "rxjs";
import type { ResolvedScope } from "../../archive/resolved-scope.js";
import type { Stage } from "../../stream/turns.js";
import type { ArchiveCouples } from "../evidence/archive-couples.js";
import type { Rounds } from "../training/rounds.js";
import type { StaleCouples } from "./stale-couples.js";

/** Adds the documents that changed to their couples' sums, and notes those couples for reading and for training. */
export const countEvidence = (
  couples: ArchiveCouples,
  stale: StaleCouples,
  rounds: Rounds,
): Stage<ResolvedScope, never> =>
  map((turn) => {
    for (const scope of turn.items) {
      const { changed, growth } = couples.update(scope);
      for (const key of changed) stale.noteChanged(key);
      rounds.noteInput(changed, growth);
    }
    return { ...turn, items: [] };
  });
