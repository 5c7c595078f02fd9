import { pipe } from "rxjs";
import type { Message } from "../../schemas/topics.js";
import { Archive } from "../archive/archive.js";
import { applyChanges, type ArchivePorts, type Change, resolveScopes, restorePublished } from "../archive/stages.js";
import { measureArrivals } from "../metrics/measure-arrivals.js";
import type { Stage } from "../stream/turns.js";
import { ArchiveCouples } from "./evidence/archive-couples.js";
import { KindEncoder } from "./kinds/kind-encoder.js";
import { PairReader } from "./pairs/pair-reader.js";
import { PaperEncoder } from "./paper/paper-encoder.js";
import { countEvidence } from "./stream/count-evidence.js";
import { embedPairs } from "./stream/embed-pairs.js";
import { type PublishedRecords, RelationOutputs, ROLE } from "./stream/outputs.js";
import { publishChanges } from "./stream/publish-changes.js";
import { retrainEncoder } from "./stream/retrain-encoder.js";
import { StaleCouples } from "./stream/stale-couples.js";
import type { EncoderName, EncoderPorts, Loss } from "./training/encoder.js";
import { type RoundPorts, Rounds } from "./training/rounds.js";
import type { Schedule } from "./training/schedule.js";

export interface RelationSettings extends Schedule {
  encoder: EncoderName;
  relationLoss: Loss;
  minPairBigrams: number;
}

export interface RelationPorts extends EncoderPorts, RoundPorts, ArchivePorts {}

/** Turns extractions, casts and corrections into the relation topics, and retrains the encoder as they mount up. */
export function updateRelations(
  settings: RelationSettings,
  found: PublishedRecords,
  ports: RelationPorts,
): Stage<Change, Message> {
  const { store, now } = ports;
  const { minPairBigrams } = settings;
  const archive = new Archive(ports.warn, store);
  const couples = new ArchiveCouples(store, ports.shipped, archive);
  const outputs = new RelationOutputs(found, store);
  const stale = new StaleCouples(store, () => outputs.keys());
  const encoder =
    settings.encoder === "paper" ? new PaperEncoder(archive, minPairBigrams, ports) : new KindEncoder(couples, ports);
  const rounds = new Rounds(encoder, settings, outputs.status.current, ports);
  if (rounds.hasAnotherModel && outputs.size > 0) stale.noteAll();
  const details = { encoder: settings.encoder, loss: settings.relationLoss };

  return pipe(
    restorePublished(
      (message) => message.topic === "relation-embeddings" && stale.noteRestored(outputs.restore(message)),
    ),
    applyChanges(archive),
    // The last scopes' couples are published while their evidence is still at hand.
    resolveScopes(archive, () => stale.hasChanged, ports.onBacklog),
    countEvidence(couples, stale, rounds),
    retrainEncoder(rounds, stale),
    embedPairs({ couples, stale, reader: new PairReader(couples.of, store), rounds, outputs, minPairBigrams }),
    publishChanges({ outputs, stale, rounds, details, now }),
    measureArrivals(ROLE, now),
  );
}
