import type { Command } from "commander";
import { figure } from "../../figure.js";
import { InputError } from "../../../schemas/errors.js";
import { analyticsSettings } from "../../settings/analytics.js";
import { kafkaSettings } from "../../settings/kafka.js";
import { command, settingsOf } from "../command.js";
import { print } from "../output.js";
import { ProgressLine } from "../progress.js";

export default command(
  "rebuild",
  "empty the ClickHouse tables and fill them again from the log",
  kafkaSettings,
  analyticsSettings,
).action(async (_options, parsed: Command) => {
  const settings = settingsOf(parsed);
  const { withLog } = await import("../../log/open.js");
  const { Database, Unavailable } = await import("../../analytics/database.js");
  const { rebuild } = await import("../../analytics/rebuild.js");
  const progress = new ProgressLine("records");
  await withLog(settings, async (log) => {
    const database = await Database.open(settings);
    try {
      const records = await rebuild(log, database, (done) => progress.update(done));
      progress.clear();
      await print(`Rebuilt ${database.name} from ${figure(records)} records.\n`);
    } catch (error) {
      throw error instanceof Unavailable ? new InputError(error.message) : error;
    } finally {
      await database.close();
    }
  });
});
