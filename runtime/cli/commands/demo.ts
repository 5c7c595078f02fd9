import type { Command } from "commander";
import { serveSettings } from "../../settings/serve.js";
import { command, settingsOf } from "../command.js";
import { stopOnSignal } from "../signals.js";

async function demo({ untilIdle, open }: { untilIdle?: boolean; open: boolean }, parsed: Command): Promise<void> {
  const stopping = stopOnSignal();
  const { runDemo } = await import("../../demo/run-demo.js");
  await runDemo(settingsOf(parsed), { stopping, untilIdle, open: open && !untilIdle && process.stdout.isTTY });
}

export default command("demo", "stream the samples through every role and serve the page", { port: serveSettings.port })
  .option("--until-idle", "exit after the summary")
  .option("--no-open", "do not open the page in a browser")
  .action(demo);
