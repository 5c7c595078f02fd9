import type { Command } from "commander";
import { linesOf } from "../../editorial/wording.js";
import { print } from "../output.js";
import { archiveCommand, withStores } from "./archive-command.js";

export default archiveCommand("correct", "publish corrections: all of a file's, or none if any is refused")
  .argument("<file>", "JSON Lines of corrections, or - for standard input")
  .option("--undo", 'take them back, as if each had "undo": true')
  .option("--encoding <name>", "the file's, if it is not UTF-8")
  .action(async (file: string, flags: { undo?: boolean; encoding?: string }, parsed: Command) => {
    const [{ requestsIn }, { correct }] = await Promise.all([
      import("../../editorial/corrections/file.js"),
      import("../../editorial/corrections/publish.js"),
    ]);
    const requests = await requestsIn(file, flags);
    const receipts = await withStores(parsed, (stores) => correct(stores, requests), { writes: true });
    await print(linesOf(receipts.map(({ undo, sentence }) => (undo ? `Undone: ${sentence}` : sentence))));
  });
