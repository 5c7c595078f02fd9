import { figure } from "../../figure.js";
import { kafkaSettings } from "../../settings/kafka.js";
import type { Status } from "../../commands/status.js";
import { command, settingsOf } from "../command.js";
import { print } from "../output.js";

function describe(status: Status): string {
  const version = (value: number | null) => (value === null ? "no model yet" : `model version ${value}`);
  const lags = Object.entries(status.lag).map(([role, lag]) => `${role} ${figure(lag)}`);
  const rows = [
    ["Submitted", `${figure(status.scripts)} scripts, ${figure(status.summaries)} summaries`],
    ["Extracted", `${figure(status.documents)} documents`],
    ...(status.outdated > 0 ? [["Upgrading", `up to ${figure(status.outdated)} documents to extract again`]] : []),
    ["Dead letters", figure(status.deadLetters) + (status.deadLetters ? " (see: dramatis export dead-letters)" : "")],
    ["Personas", `${figure(status.appearances)} appearances, ${version(status.modelVersions.personas)}`],
    ["Relations", `${figure(status.relationVectors)} vectors, ${version(status.modelVersions.relations)}`],
    ["Tensor backend", status.tensorBackend ?? "none started yet"],
    ["Lag", lags.join(", ")],
    ...status.roles.flatMap(({ role, problem }) => (problem ? [["Problem", `${role}: ${problem}`]] : [])),
  ];
  return rows.map(([label, text]) => `${label!.padEnd(16)}${text}\n`).join("");
}

export default command("status", "show documents, lag, dead letters and model versions", kafkaSettings)
  .option("--json", "print JSON")
  .action(async ({ json }: { json?: boolean }, parsed) => {
    const [{ withLog }, { readStatus }] = await Promise.all([
      import("../../log/open.js"),
      import("../../commands/status.js"),
    ]);
    const status = await withLog(settingsOf(parsed), readStatus, { readOnly: true });
    await print(json ? `${JSON.stringify(status)}\n` : describe(status));
  });
