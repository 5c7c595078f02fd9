import type { Command } from "commander";
import { InputError } from "../../../schemas/errors.js";
import { tuneV8ForExtraction } from "../../extract/v8-tuning.js";
import { type ReadOptions, withReadOptions } from "../../ingest/options.js";
import { kafkaSettings } from "../../settings/kafka.js";
import { command, settingsOf } from "../command.js";
import { print } from "../output.js";
import { ProgressLine } from "../progress.js";

interface IngestFlags extends ReadOptions {
  cast?: string;
  replace?: boolean;
}

async function ingest(paths: string[], flags: IngestFlags, parsed: Command): Promise<void> {
  if (paths.length === 0 && !flags.cast) throw new InputError("name a file or a folder to ingest, or give --cast");
  const settings = settingsOf(parsed);
  const [{ withLog }, { castsIn }, { readPaths }, { publish }, { remarkOn, OutcomeCounts }] = await Promise.all([
    import("../../log/open.js"),
    import("../../ingest/readers/cast-file.js"),
    import("../../ingest/read-paths.js"),
    import("../../ingest/publish.js"),
    import("../../ingest/outcomes.js"),
  ]);
  tuneV8ForExtraction();
  const tally = new OutcomeCounts();
  const progress = new ProgressLine("documents");
  async function* inputs() {
    if (flags.cast) yield* await castsIn(flags.cast, flags);
    yield* readPaths(paths, { ...flags, data: settings.data }, (done, total) => progress.update(done, total));
  }
  await withLog(settings, async (log) => {
    for await (const outcome of publish(log, inputs(), flags)) {
      tally.add(outcome);
      const remark = remarkOn(outcome);
      if (!remark) continue;
      progress.clear();
      console.error(remark);
    }
  });
  progress.clear();
  await print(`${tally}\n`);
  const { taken, unchanged, refused } = tally.counts;
  if (taken + unchanged + refused === 0) throw new InputError(`no script or summary was found in ${paths.join(", ")}`);
  if (refused > 0) process.exitCode = 1;
}

export default withReadOptions(command("ingest", "publish scripts, summaries and casts", kafkaSettings))
  .argument("[paths...]", "files, folders, JSON Lines of documents, or a CMU corpus folder")
  .option("--cast <file>", "the characters of a series, or of one work with --series summary:ID or script:ID")
  .option("--replace", "let a file take an id that another file holds")
  .action(ingest);
