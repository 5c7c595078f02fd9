import { materialize, of } from "rxjs";
import type { Stage, Turn } from "../../operators/stream/turns.js";

/** One turn through stages that answer at once. */
export function takeTurn<In, Out>(stages: Stage<In, Out>, turn: Partial<Turn<In>> = {}): Turn<Out> {
  let answer: any;
  of({ items: [], caughtUp: true, idle: false, finishing: false, ...turn })
    .pipe(stages, materialize())
    .subscribe((notification) => (answer ??= notification));
  if (answer.kind === "E") throw answer.error;
  return answer.value;
}
