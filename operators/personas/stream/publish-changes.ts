import { map } from "rxjs";
import type { Message } from "../../../schemas/topics.js";
import type { Archive } from "../../archive/archive.js";
import type { Stage } from "../../stream/turns.js";
import type { PersonaOutputs, PersonaUpdate } from "../outputs/outputs.js";
import type { Learner } from "./learner.js";

type Details = Record<string, string>;

function detailsOf(archive: Archive, learner: Learner, isBusy: boolean, former: Details): Details {
  const { sampler, totals, assigner } = learner;
  const { isCounted, tuples } = assigner.sample;
  const details = {
    ...sampler.kernel.shape,
    starter: sampler.starter !== undefined,
    state: isCounted && isBusy ? "settling" : "following",
    documents: archive.size,
    ...totals,
    countedTuples: isCounted ? sampler.countedTuples : tuples,
    words: (!isCounted && former.words) || sampler.words.size,
  };
  return Object.fromEntries(Object.entries(details).map(([name, value]) => [name, String(value)]));
}

/** Sends the difference between what the model now says and what subscribers were last told. */
export const publishChanges = (
  outputs: PersonaOutputs,
  archive: Archive,
  learner: Learner,
): Stage<PersonaUpdate, Message> =>
  map((turn) => {
    if (!turn.caughtUp || !learner.hasRecovered) return { ...turn, items: [] };
    const isRenamed = outputs.rename(archive.corrections.personaNames);
    const messages = [
      ...turn.items.flatMap((update) => outputs.publish(update)),
      // A backlog may have records of a model that is being replaced.
      ...(turn.backlog ? [] : outputs.names.rewriteSome()),
    ];
    // A profile counts its members, so it waits for a gap in the work.
    const profiles = isRenamed || (turn.idle && !turn.busy) ? outputs.publishProfiles() : [];
    // While a store is rebuilt its totals are partial, and nothing has changed.
    const isRebuilding = turn.backlog && messages.length === 0;
    const former = outputs.status.current.details;
    const details = isRebuilding ? former : detailsOf(archive, learner, turn.busy ?? false, former);
    const items = [...messages, ...profiles, ...outputs.publishStatus(details, learner.refit)];
    return { ...turn, items, busy: turn.busy || outputs.names.isRewriting };
  });
