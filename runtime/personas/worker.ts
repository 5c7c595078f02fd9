import { type PersonaSettings, updatePersonas } from "../../operators/personas/update-personas.js";
import { topics } from "../../schemas/topics.js";
import { loadKernel } from "../package-files.js";
import { serveModel } from "../state/serve-model.js";
import { loadEncoder, loadStarter } from "./shipped.js";

serveModel((settings: PersonaSettings, { store, found, warn, onBacklog }) => {
  const published = { chunks: found(topics.models), profiles: found(topics.profiles), statuses: found(topics.status) };
  const shipped = { kernel: loadKernel("personas"), encoder: loadEncoder(), shippedStarter: loadStarter() };
  return updatePersonas(settings, published, { ...shipped, store, now: Date.now, warn, onBacklog });
});
