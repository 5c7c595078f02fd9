import type { Command } from "commander";
import { apiLimits } from "../../../schemas/api.js";
import { asking, listCommand, type ListFlags, printList } from "./archive-command.js";

export default listCommand("corrections", "list the corrections that stand, latest first", apiLimits.pageSize)
  .option("--series <name>", "only those of this series or work")
  .addHelpText("after", "\nWith --json it prints what `correct` and `correct --undo` read.")
  .action(async (flags: ListFlags & { series?: string }, parsed: Command) => {
    const { items, next } = await asking(parsed, "corrections", { series: flags.series, limit: flags.limit });
    const none = "There are no corrections.";
    if (flags.json)
      return printList({ items: items.map(({ correction }) => correction), next }, flags, { lines: () => [], none });
    await printList({ items, next }, flags, {
      lines: ({ time, sentence }) => [`${time.slice(0, 10)}  ${sentence}`],
      none,
    });
  });
