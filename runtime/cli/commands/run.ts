import { setFlagsFromString } from "node:v8";
import type { Command } from "commander";
import { type ReadOptions, withReadOptions } from "../../ingest/options.js";
import { analyticsSettings } from "../../settings/analytics.js";
import { engineSettings, extractSettings } from "../../settings/engine.js";
import { kafkaSettings } from "../../settings/kafka.js";
import { personaSettings } from "../../settings/personas.js";
import { relationSettings } from "../../settings/relations.js";
import { serveSettings } from "../../settings/serve.js";
import { command, settingsOf } from "../command.js";
import { stopOnSignal } from "../signals.js";

interface RunFlags extends ReadOptions {
  untilIdle?: boolean;
  watch?: string;
}

async function run({ untilIdle, watch, ...reading }: RunFlags, parsed: Command): Promise<void> {
  // On a machine with memory to spare, V8 lets each thread's heap grow to four times what is alive.
  setFlagsFromString("--heap-growing-percent=50");
  const settings = settingsOf(parsed);
  const lifetime = { stopping: stopOnSignal(), inputDone: untilIdle ? Promise.resolve() : undefined };
  const [{ withContext }, { runEngine, servedAt }] = await Promise.all([
    import("../../context.js"),
    import("../../engine/run.js"),
  ]);
  await withContext(settings, lifetime, async (context) => {
    const { logger } = context;
    const companions = [];
    if (watch) {
      const { feedFrom } = await import("../../engine/feed.js");
      const feed = feedFrom(watch, { ...reading, data: settings.data }, context);
      if (untilIdle) await feed.forEach(({ status }) => status === "refused" && (process.exitCode = 1));
      else companions.push(feed);
    }
    logger.info({ roles: settings.roles }, "running");
    await runEngine(context, ...companions).forEach((event) => {
      const url = servedAt(event);
      if (url) logger.info({ url }, "serving the page and the API");
    });
    logger.info(lifetime.stopping.aborted ? "stopped" : "idle");
  });
}

const settings = [
  engineSettings,
  extractSettings,
  personaSettings,
  relationSettings,
  serveSettings,
  kafkaSettings,
  analyticsSettings,
];

export default withReadOptions(
  command("run", "run the engine", ...settings)
    .option("--until-idle", "exit once the input has been through every role")
    .option("--watch <folder>", "ingest the folder's new and changed files, read as the next flags say"),
).action(run);
