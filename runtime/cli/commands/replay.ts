import { Option } from "commander";
import type { Kind } from "../../../schemas/records.js";
import { kafkaSettings } from "../../settings/kafka.js";
import { command, settingsOf } from "../command.js";
import { ProgressLine } from "../progress.js";

export default command("replay", "send dead letters to be extracted again", kafkaSettings)
  .argument("[ids...]", "the ids of the documents (default: every dead letter)")
  .addOption(new Option("--kind <kind>", "only scripts, or only summaries").choices(["script", "summary"]))
  .action(async (ids: string[], { kind }: { kind?: Kind }, parsed) => {
    const [{ withLog }, { chooseDeadLetters, replay }] = await Promise.all([
      import("../../log/open.js"),
      import("../../commands/replay.js"),
    ]);
    await withLog(settingsOf(parsed), async (log) => {
      const letters = await chooseDeadLetters(log, ids, kind);
      const progress = new ProgressLine("dead letters");
      const refusals: string[] = [];
      for (const [done, letter] of letters.entries()) {
        const refusal = await replay(log, letter);
        if (refusal) refusals.push(`${letter.kind} ${JSON.stringify(letter.document)} was not replayed: ${refusal}`);
        progress.update(done + 1, letters.length);
      }
      progress.clear();
      for (const refusal of refusals) console.error(`dramatis: ${refusal}`);
      console.error(`Replayed ${letters.length - refusals.length} of ${letters.length} dead letters.`);
      if (refusals.length > 0) process.exitCode = 1;
    });
  });
