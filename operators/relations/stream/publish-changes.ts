import { map } from "rxjs";
import type { Message } from "../../../schemas/topics.js";
import { measurements } from "../../metrics/measurements.js";
import type { Stage } from "../../stream/turns.js";
import type { Reading } from "../pairs/pair-reader.js";
import type { Rounds } from "../training/rounds.js";
import { type RelationOutputs, ROLE } from "./outputs.js";
import type { StaleCouples } from "./stale-couples.js";

export interface PublishingParts {
  outputs: RelationOutputs;
  stale: StaleCouples;
  rounds: Rounds;
  /** Names the settings in `status`. */
  details: Record<string, string>;
  now(): number;
}

/** Publishes what differs. The status comes last: its new version says that all of that version's records came before. */
export const publishChanges = ({ outputs, stale, rounds, details, now }: PublishingParts): Stage<Reading, Message> =>
  map((turn) => {
    if (!turn.caughtUp) return { ...turn, items: [] };
    const records = turn.items.flatMap((reading) => outputs.replace(reading));
    const { version: modelVersion, checkpoint } = rounds.model;
    const announced = outputs.status.current.modelVersion;
    const isSettled = stale.isEmpty && !turn.backlog;
    const isComplete = announced === null || announced === modelVersion || isSettled;
    const archetypes = isSettled || (isComplete && records.length > 0) ? outputs.publishArchetypes(modelVersion) : [];
    const { activity, lastRound, passedOver, ...ofTrainer } = rounds.status;
    const status = outputs.status.update({
      ...ofTrainer,
      ...(isComplete && { modelVersion, checkpoint }),
      details: {
        ...details,
        ...(lastRound && { lastRound }),
        ...(passedOver && { passedOver: passedOver.join("; ") }),
        state: isComplete ? activity : "embedding",
      },
    });
    const figures = {
      ...rounds.takeFigures(),
      ...(records.length > 0 && { pairs: 2 * outputs.size, bigrams: rounds.evidence }),
      ...(isComplete && announced !== modelVersion && { modelVersion }),
    };
    return { ...turn, items: [...records, ...archetypes, ...measurements(ROLE, now(), figures), ...status] };
  });
