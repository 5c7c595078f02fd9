import { Argument, type Command, Option } from "commander";
import { type Export, EXPORT_FORMATS, type ExportFormat, EXPORTS } from "../../export/outputs.js";
import { settingsOf } from "../command.js";
import { archiveCommand, withStores } from "../editorial/archive-command.js";
import { print } from "../output.js";

interface ExportFlags {
  format: ExportFormat;
  series?: string;
  work?: string;
}

async function exportState(output: Export, { format, series, work }: ExportFlags, parsed: Command): Promise<void> {
  const [{ withLog }, { exportText }, { selectionOf }] = await Promise.all([
    import("../../log/open.js"),
    import("../../export/export.js"),
    import("../../export/selection.js"),
  ]);
  const isLimited = (series ?? work) !== undefined;
  const selection = isLimited
    ? await withStores(parsed, ({ tables }) => selectionOf(tables, { series, work }))
    : undefined;
  await withLog(
    settingsOf(parsed),
    async (log) => {
      for await (const text of exportText(log, output, format, selection)) await print(text);
    },
    { readOnly: true },
  );
}

export default archiveCommand("export", "print the current state of an output")
  .addArgument(new Argument("<output>", "what to print").choices(EXPORTS))
  .addOption(new Option("--format <format>", "graphml is for relations only").choices(EXPORT_FORMATS).default("jsonl"))
  .option("--series <name>", "only this series")
  .option("--work <id-or-title>", "only this work")
  .action(exportState);
