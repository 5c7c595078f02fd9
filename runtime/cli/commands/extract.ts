import type { Command } from "commander";
import { InputError } from "../../../schemas/errors.js";
import { tuneV8ForExtraction } from "../../extract/v8-tuning.js";
import { type ReadOptions, withReadOptions } from "../../ingest/options.js";
import { NO_CHARACTER } from "../../ingest/outcomes.js";
import { extractSettings } from "../../settings/engine.js";
import { command, settingsOf } from "../command.js";
import { print } from "../output.js";
import { ProgressLine } from "../progress.js";

/** No text can hold this, since its quotation marks would be escaped. */
const NO_CHARACTERS_FIELD = '"characters":[]';

async function extract(paths: string[], flags: ReadOptions, parsed: Command): Promise<void> {
  const settings = settingsOf(parsed);
  const { extractPaths } = await import("../../extract/paths.js");
  tuneV8ForExtraction();
  const progress = new ProgressLine("documents");
  let done = 0;
  for await (const result of extractPaths(paths, { ...flags, data: settings.data }, settings)) {
    if ("cause" in result) {
      progress.clear();
      console.error(`${result.place}: ${result.cause}`);
      process.exitCode = 1;
    } else {
      if (result.line.includes(NO_CHARACTERS_FIELD)) {
        progress.clear();
        console.error(`${result.place}: ${NO_CHARACTER}`);
      }
      await print(result.line);
    }
    progress.update(++done, result.share > 0 ? done / result.share : undefined);
  }
  progress.clear();
  if (done === 0) throw new InputError(`no script or summary was found in ${paths.join(", ")}`);
}

export default withReadOptions(
  command("extract", "print each document's characters, tuples and turns", extractSettings),
)
  .argument("<paths...>", "files, folders, JSON Lines of documents, or a CMU corpus folder")
  .action(extract);
