import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { currentBytes } from "../../../pipelines/snapshot.js";
import { withLog } from "../../../runtime/log/open.js";
import { packageFile } from "../../../runtime/package-files.js";
import { settingsSchema } from "../../../runtime/settings/schema.js";
import { type Topic, topics } from "../../../schemas/topics.js";
import { type Evidence, type History, MODEL_OUTPUTS } from "./evidence.js";

function standing(topic: Topic<unknown>, history: History) {
  const readable = history.filter(({ value }) => value !== "unreadable");
  const latest = new Map(readable.map(({ key, value }) => [key, value]));
  return [...latest.values()].flatMap((value) => (value ? topic.message(value) : []));
}

/** The models' outputs when one process, on the embedded log, is given only the input that stands at the end. */
export async function faultFreeOutputs(histories: Evidence["topics"], data: string): Promise<Evidence["faultFree"]> {
  const settings = settingsSchema.parse({ data });
  const inputs = ["scripts", "summaries", "corrections"] as const;
  await withLog(settings, (log) => log.append(inputs.flatMap((name) => standing(topics[name], histories[name]))));
  const run = ["run", "--data", data, "--roles", "extract,personas,relations", "--workers", "1", "--until-idle"];
  await promisify(execFile)(process.execPath, [packageFile("dist/runtime/cli/main.js"), ...run]);
  return withLog(settings, async (log) => {
    const outputs = MODEL_OUTPUTS.map(async (name) => {
      const current = [...(await currentBytes(log, topics[name].name))];
      return [name, current.map(([key, bytes]) => ({ key, value: topics[name].codec.decode(bytes) }))];
    });
    return Object.fromEntries(await Promise.all(outputs));
  });
}
