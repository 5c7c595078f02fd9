import type { PersonaSettings } from "../../operators/personas/update-personas.js";
import type { Log } from "../../pipelines/log.js";
import type { ModelOperator } from "../../pipelines/model.js";
import { currentBytes } from "../../pipelines/snapshot.js";
import type { TopicName } from "../../schemas/topics.js";
import { type Host, inThread } from "../engine/operator-thread.js";
import { packageFile } from "../package-files.js";

const OWN_TOPICS = ["models", "placements", "persona-assignments", "persona-characters", "persona-profiles", "status"] as const;

export interface PersonaSetup {
  settings: PersonaSettings;
  /** What the role's topics hold, still encoded: decoding is the thread's work. */
  own: Partial<Record<TopicName, Uint8Array[]>>;
}

export async function readOwnRecords(log: Log): Promise<PersonaSetup["own"]> {
  const own: PersonaSetup["own"] = {};
  for (const topic of OWN_TOPICS) own[topic] = [...(await currentBytes(log, topic)).values()];
  return own;
}

/** `updatePersonas` in a thread of its own, so that heartbeats and HTTP never wait for the sampler. */
export const updatePersonasInThread = (setup: PersonaSetup, host: Host): ModelOperator =>
  inThread(packageFile("dist/runtime/personas/worker.js"), setup, host);
