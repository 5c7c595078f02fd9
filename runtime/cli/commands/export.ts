import { Argument, Option } from "commander";
import type { Export, ExportFormat } from "../../commands/export.js";
import { kafkaSettings } from "../../settings/kafka.js";
import { command, settingsOf } from "../command.js";
import { print } from "../output.js";

const EXPORTS: Export[] = ["assignments", "characters", "profiles", "relations", "archetypes", "dead-letters"];
const FORMATS: ExportFormat[] = ["jsonl", "csv", "graphml"];

export default command("export", "print the current state of an output", kafkaSettings)
  .addArgument(new Argument("<output>", "what to print").choices(EXPORTS))
  .addOption(new Option("--format <format>", "graphml is for relations only").choices(FORMATS).default("jsonl"))
  .action(async (output: Export, { format }: { format: ExportFormat }, parsed) => {
    const [{ withLog }, { exportText }] = await Promise.all([
      import("../../log/open.js"),
      import("../../commands/export.js"),
    ]);
    await withLog(
      settingsOf(parsed),
      async (log) => {
        for await (const text of exportText(log, output, format)) await print(text);
      },
      { readOnly: true },
    );
  });
