import { kafkaSettings } from "../../settings/kafka.js";
import { command, settingsOf } from "../command.js";
import { print } from "../output.js";
import { stopOnSignal } from "../signals.js";

export default command("tail", "print a topic as JSON Lines, then follow it", kafkaSettings)
  .argument("<topic>", "such as persona-assignments, persona-characters, relation-embeddings or metrics")
  .option("--new", "leave out what the topic already holds")
  .option("--no-follow", "stop at the end of what the topic holds now")
  .action(async (topic: string, options: { new?: boolean; follow: boolean }, parsed) => {
    const [{ withLog }, { tailTopic }] = await Promise.all([
      import("../../log/open.js"),
      import("../../commands/tail.js"),
    ]);
    await withLog(settingsOf(parsed), async (log) => {
      for await (const lines of tailTopic(log, topic, options, stopOnSignal())) await print(lines);
    });
  });
