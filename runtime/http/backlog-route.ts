import { type Consumer, type Log, roleInputs } from "../../pipelines/log.js";
import { backlogShape } from "../../schemas/api.js";
import { CONSUMERS, lagOf } from "../commands/status.js";
import { type Api, failures, json } from "./routes.js";

const PATIENCE_MS = 1000;

async function nextArrival(log: Log, role: Consumer): Promise<string | null> {
  for await (const { entries } of log.read(
    roleInputs[role],
    await log.committed(role),
    AbortSignal.timeout(PATIENCE_MS),
  )) {
    if (entries[0]) return new Date(entries[0].timestamp).toISOString();
  }
  return null;
}

/** A role that has died reports no lag, and a dead sink stores no report, so this asks the log and not the tables. */
export function addBacklogRoute(api: Api, log: Log): void {
  const route = {
    method: "get",
    path: "/api/backlog",
    operationId: "backlog",
    summary: "What each role has still to read now, whether it is running or not",
    responses: { 200: json("One entry for each role", backlogShape), ...failures },
  } as const;

  async function backlogOf(role: Consumer) {
    const lag = await lagOf(log, role);
    return { role, lag, since: lag > 0 ? await nextArrival(log, role) : null };
  }

  api.openapi(route, async (c) => c.json(await Promise.all(CONSUMERS.map(backlogOf)), 200));
}
