import { Option } from "commander";
import type { Kind } from "../../../schemas/records.js";
import { kafkaSettings } from "../../settings/kafka.js";
import { command, settingsOf } from "../command.js";

export default command("remove", "take documents out of every output", kafkaSettings)
  .argument("[ids...]", "the ids of the documents")
  .addOption(new Option("--kind <kind>", "only scripts, or only summaries").choices(["script", "summary"]))
  .option("--series <name>", "remove a whole series instead, with its cast")
  .action(async (ids: string[], { kind, series }: { kind?: Kind; series?: string }, parsed) => {
    if (ids.length > 0 === (series !== undefined)) parsed.error("error: give either ids or --series");
    const [{ withLog }, removal] = await Promise.all([import("../../log/open.js"), import("../../commands/remove.js")]);
    const removed = await withLog(settingsOf(parsed), (log) =>
      series === undefined ? removal.removeDocuments(log, ids, kind) : removal.removeSeries(log, series, kind),
    );
    console.error(`Removed ${removed} ${removed === 1 ? "document" : "documents"}.`);
  });
