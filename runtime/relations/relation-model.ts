import type { Model } from "../roles/model.js";

export const relationModel: Model = {
  role: "relations",
  thread: "dist/runtime/relations/worker.js",
  smallTopics: ["relation-archetypes", "status"],
  largeTopics: ["relation-embeddings"],
};
