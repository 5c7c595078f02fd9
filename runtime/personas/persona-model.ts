import type { Model } from "../roles/model.js";

export const personaModel: Model = {
  role: "personas",
  thread: "dist/runtime/personas/worker.js",
  smallTopics: ["models", "persona-profiles", "status"],
  largeTopics: ["placements", "persona-assignments", "persona-characters"],
  stateSettings: ({ model, personas, topics, starter }) => [model, personas, topics, starter],
};
