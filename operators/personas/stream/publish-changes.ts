import { map, tap } from "rxjs";
import type { Message } from "../../../schemas/topics.js";
import type { Archive } from "../../archive/archive.js";
import type { Stage } from "../../stream/turns.js";
import type { PersonaOutputs, PersonaUpdate } from "../outputs/outputs.js";
import type { Learner } from "./learner.js";

function detailsOf(archive: Archive, { sampler, totals }: Learner, isRefitting: boolean): Record<string, string> {
  const details = {
    ...sampler.kernel.shape,
    starter: sampler.starter !== undefined,
    state: isRefitting ? "settling" : "following",
    documents: archive.size,
    ...totals,
    countedTuples: sampler.countedTuples,
    words: sampler.words.size,
  };
  return Object.fromEntries(Object.entries(details).map(([name, value]) => [name, String(value)]));
}

/** An editor's name for a persona changes no scope, so those whose records carry it are taken again. */
export const renamePersonas = (outputs: PersonaOutputs, archive: Archive): Stage<never, never> =>
  tap(({ caughtUp }) => {
    if (caughtUp) for (const scope of outputs.rename(archive.corrections.personaNames)) archive.touch(scope);
  });

/** Sends the difference between what the model now says and what subscribers were last told. */
export const publishChanges = (
  outputs: PersonaOutputs,
  archive: Archive,
  learner: Learner,
): Stage<PersonaUpdate, Message> =>
  map((turn) => {
    if (!turn.caughtUp) return { ...turn, items: [] };
    const messages = turn.items.flatMap((update) => outputs.publish(update));
    // A profile counts its members, so it waits for a gap in the input.
    const profiles = turn.idle ? outputs.publishProfiles() : [];
    const details = detailsOf(archive, learner, turn.busy ?? false);
    return { ...turn, items: [...messages, ...profiles, ...outputs.publishStatus(details, learner.refit)] };
  });
