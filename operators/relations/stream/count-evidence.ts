import { map } from "rxjs";
import type { ResolvedScope } from "../../archive/resolved-scope.js";
import type { Stage } from "../../stream/turns.js";
import type { ArchiveCouples } from "../evidence/archive-couples.js";
import type { Rounds } from "../training/rounds.js";
import type { StaleCouples } from "./stale-couples.js";

/** Holds further scopes back until the last ones' couples are published, while their evidence is still at hand. */
export const finishChanged = (stale: StaleCouples): Stage<never, never> =>
  map((turn) => ({ ...turn, backlog: turn.caughtUp && stale.hasChanged }));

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
