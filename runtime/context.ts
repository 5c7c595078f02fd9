import type { Lifetime } from "../pipelines/flow.js";
import { lockDataFolder } from "./data-folder.js";
import { withLog } from "./log/open.js";
import { openLogger } from "./logger.js";
import type { RoleContext } from "./roles/role.js";
import type { Settings } from "./settings/schema.js";

/** Takes the data folder or joins the cluster, for as long as the work lasts. */
export async function withContext(
  settings: Settings,
  lifetime: Lifetime,
  work: (context: RoleContext) => Promise<unknown>,
): Promise<void> {
  const logger = await openLogger(settings.logLevel);
  // With Kafka, its own fencing keeps writers apart.
  const unlock = settings.kafka ? undefined : await lockDataFolder(settings.data);
  try {
    await withLog(settings, (log) => work({ log, settings, logger, lifetime }), {
      logger,
      stopping: lifetime.stopping,
    });
  } finally {
    unlock?.();
  }
}
