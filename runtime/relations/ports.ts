import { defer, finalize, interval, type Observable } from "rxjs";
import type { RelationPorts } from "../../operators/relations/stream/agenda.js";
import type { RelationSignals } from "../../operators/relations/update-relations.js";
import type { Settings } from "../settings/schema.js";
import { CheckpointFolder } from "./checkpoints.js";
import { TrainerProcess } from "./trainer-process.js";
import { trainerSetup } from "./trainer-setup.js";

const TICK_MS = 500;

type Ports = Omit<RelationPorts, "published"> & RelationSignals;

interface Wishes extends Pick<Ports, "untilIdle" | "stop"> {
  settings: Settings;
  /** Where checkpoints are kept. */
  folder: string;
}

/** Gives `work` a trainer in a process of its own, which ends when the work does. */
export function withRelationPorts<Output>(
  { settings, folder, untilIdle, stop }: Wishes,
  work: (ports: Ports) => Observable<Output>,
): Observable<Output> {
  return defer(() => {
    const setup = trainerSetup(settings, folder);
    const trainer = new TrainerProcess(setup);
    return work({
      trainer,
      checkpoints: new CheckpointFolder(setup),
      schedule: settings,
      minPairBigrams: settings.minPairBigrams,
      details: { encoder: settings.encoder, loss: settings.relationLoss },
      checkSettings: setup.mayBeRefused,
      untilIdle,
      now: Date.now,
      ticks: interval(TICK_MS),
      stop,
    }).pipe(finalize(() => trainer.close()));
  });
}
