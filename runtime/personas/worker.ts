import { readFileSync } from "node:fs";
import { interval } from "rxjs";
import { decodeModel } from "../../operators/personas/sampler/stored-model.js";
import { updatePersonas } from "../../operators/personas/update-personas.js";
import { inTurns } from "../../operators/stream/turns.js";
import { type Topic, topics } from "../../schemas/topics.js";
import { serveOperator } from "../engine/operator-thread.js";
import { loadKernel, packageFile } from "../package-files.js";
import type { PersonaSetup } from "./persona-thread.js";

const TICK_MS = 1000;

serveOperator(({ settings, own }: PersonaSetup, { stopping, warn }) => {
  // Taken out of the setup, which lives as long as the thread.
  const decode = <Value>({ name, codec }: Topic<Value>) => (own[name]?.splice(0) ?? []).map((bytes) => codec.decode(bytes));
  const found = {
    chunks: decode(topics.models),
    placements: decode(topics.placements),
    assignments: decode(topics.assignments),
    characters: decode(topics.characters),
    profiles: decode(topics.profiles),
    statuses: decode(topics.status),
  };
  const shippedStarter = decodeModel(readFileSync(packageFile("models/personas/starter.bin")));
  const ports = { kernel: loadKernel("personas"), shippedStarter, now: Date.now, warn };
  return inTurns({ ticks: interval(TICK_MS), stopping }, updatePersonas(settings, found, ports));
});
