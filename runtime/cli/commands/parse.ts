import { command } from "../command.js";
import { print } from "../output.js";

export default command("parse", "print a text's Universal Dependencies trees as CoNLL-U")
  .argument(
    "<file>",
    "plain text, or a .conllu file, of which only the words and sentences are kept; either may be gzipped",
  )
  .option("--encoding <name>", "the file's encoding, if it is not UTF-8")
  .action(async (file: string, { encoding }: { encoding?: string }) => {
    const { parseFile } = await import("../../commands/parse-file.js");
    for await (const sentence of parseFile(file, encoding)) await print(sentence);
  });
