import { concat, defer, merge, mergeMap, type Observable } from "rxjs";
import { print } from "../cli/output.js";
import { withContext } from "../context.js";
import { runRoles } from "../engine/engine.js";
import type { RoleContext } from "../roles/role.js";
import { runEngine, servedAt } from "../engine/run.js";
import { ROLE_NAMES } from "../settings/engine.js";
import type { Settings } from "../settings/schema.js";
import { firstPersonas } from "./first-personas.js";
import { publishSamples } from "./samples.js";
import { summary } from "./summary.js";

export interface DemoOptions {
  stopping: AbortSignal;
  untilIdle?: boolean;
  open: boolean;
}

/** Takes the samples through the context's roles, printing the first personas as they come and a summary after. */
function firstPass(context: RoleContext): Observable<unknown> {
  const { log, lifetime } = context;
  return concat(
    runEngine(
      { ...context, lifetime: { ...lifetime, inputDone: Promise.resolve() } },
      firstPersonas(log).pipe(mergeMap(print)),
    ),
    defer(async () => lifetime.stopping.aborted || print(await summary(log))),
  );
}

/** Serves the page from the start, and after the first pass keeps the engine running for whatever is added. */
function withPage(context: RoleContext, open: boolean): Observable<unknown> {
  let url = "";
  const serving = runRoles(["serve"], context).pipe(
    mergeMap(async (event) => {
      url = servedAt(event)!;
      await print(`The page is at ${url}\n`);
      if (open) await (await import("open")).default(url);
    }),
  );
  const invitation = defer(() => print(`\nThe page stays live at ${url} and shows what you add. Ctrl-C stops it.\n`));
  return merge(serving, concat(firstPass(context), invitation, runEngine(context)));
}

export function runDemo(given: Settings, { stopping, untilIdle, open }: DemoOptions): Promise<void> {
  // The demo is always local, whatever cluster the user's variables point to.
  const local = { kafka: undefined, clickhouse: undefined, logLevel: "warn" } as const;
  const roles = ROLE_NAMES.filter((role) => untilIdle || role !== "serve");
  return withContext({ ...given, ...local, roles }, { stopping }, async (context) => {
    const documents = await publishSamples(context.log, given.data);
    await print(`Streaming ${documents} model-written scripts and summaries into ${given.data}\n`);
    await (untilIdle ? firstPass(context) : withPage(context, open)).forEach(() => {});
  });
}
