import { readFileSync } from "node:fs";
import { decodeModel } from "../../operators/personas/sampler/stored-model.js";
import { type PersonaSettings, updatePersonas } from "../../operators/personas/update-personas.js";
import { topics } from "../../schemas/topics.js";
import { loadKernel, packageFile } from "../package-files.js";
import { serveModel } from "../state/serve-model.js";

serveModel((settings: PersonaSettings, { store, found, warn }) => {
  const published = { chunks: found(topics.models), profiles: found(topics.profiles), statuses: found(topics.status) };
  const shippedStarter = decodeModel(readFileSync(packageFile("models/personas/starter.bin")));
  return updatePersonas(settings, published, {
    store,
    kernel: loadKernel("personas"),
    shippedStarter,
    now: Date.now,
    warn,
  });
});
