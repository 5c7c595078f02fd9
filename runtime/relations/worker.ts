import { join } from "node:path";
import { updateRelations } from "../../operators/relations/update-relations.js";
import { topics } from "../../schemas/topics.js";
import type { Settings } from "../settings/schema.js";
import { serveModel } from "../state/serve-model.js";
import { CheckpointFolder } from "./checkpoints.js";
import { shippedModel } from "./shipped-model.js";
import { TrainerProcess } from "./trainer-process.js";
import { trainerSetup } from "./trainer-setup.js";

// The trainer's channel closes when this thread ends, and the trainer ends with it.
serveModel((settings: Settings, { store, found, warn, onBacklog, untilIdle }) => {
  const setup = trainerSetup(settings, join(settings.data, "relations"));
  const published = { archetypes: found(topics.relationArchetypes), statuses: found(topics.status) };
  return updateRelations(settings, published, {
    store,
    shipped: shippedModel(),
    trainer: new TrainerProcess(setup),
    checkpoints: new CheckpointFolder(setup),
    checkSettings: setup.mayBeRefused,
    untilIdle,
    now: Date.now,
    warn,
    onBacklog,
  });
});
