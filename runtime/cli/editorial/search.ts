import type { Command } from "commander";
import type { Match } from "../../../schemas/editorial/search.js";
import { asking, listCommand, type ListFlags, printList } from "./archive-command.js";

function lines({ type, name, context, document, persona }: Match): string[] {
  const id = type === "persona" ? persona : document;
  return [`${type.padEnd(11)}${name}${context === null ? "" : `, ${context}`}${id === null ? "" : `  [${id}]`}`];
}

export default listCommand("search", "look up series, works, characters and personas by name", 20)
  .argument("<name...>", "any name that people use, or its first letters")
  .action(async (words: string[], flags: ListFlags, parsed: Command) => {
    const matches = await asking(parsed, "search", { text: words.join(" "), limit: flags.limit });
    await printList(matches, flags, { lines, none: "Nothing has that name." });
  });
