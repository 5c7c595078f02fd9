import { hash } from "node:crypto";
import { exhaustMap, firstValueFrom, filter, type Observable, ReplaySubject, share, takeUntil, timer } from "rxjs";
import { z } from "zod";
import { type Changes, changesShape, whole } from "../../schemas/api.js";
import type { Database } from "../analytics/database.js";
import { type Checkpoint, readCheckpoint } from "../analytics/tables.js";
import { aborted } from "../engine/aborted.js";
import { type Api, failures, json } from "./routes.js";

const POLL_MS = 200;
const LONGEST_WAIT_SECONDS = 25;

function changesOf({ build, position }: Checkpoint): Changes {
  const mark = (offsets: Array<[string, number]>) => hash("sha1", build + offsets.toSorted().join()).slice(0, 12);
  const offsets = Object.entries(position);
  return { archive: mark(offsets.filter(([name]) => !/^(metrics|status):/.test(name))), everything: mark(offsets) };
}

/** A long poll that tells the page when to ask again. The log would tell it too early: it reads the tables. */
export function addChangesRoute(api: Api, database: Database, ending: AbortSignal): void {
  // However many pages are open, ClickHouse is asked once, and not at all when none is.
  const changes: Observable<Changes> = timer(0, POLL_MS).pipe(
    exhaustMap(async () => changesOf(await readCheckpoint(database))),
    share({ connector: () => new ReplaySubject(1) }),
  );
  const route = {
    method: "get",
    path: "/api/changes",
    operationId: "changes",
    summary: "Waits for the tables to change",
    request: {
      query: z.strictObject({
        after: z.string().optional().describe("the last answer's `everything`"),
        wait: whole(1, LONGEST_WAIT_SECONDS).default(LONGEST_WAIT_SECONDS).describe("for at most this many seconds"),
      }),
    },
    responses: {
      200: json("Marks of the tables' state", changesShape),
      204: { description: "No change" },
      ...failures,
    },
  } as const;

  api.openapi(route, async (c) => {
    const { after, wait } = c.req.valid("query");
    const change = changes.pipe(
      filter(({ everything }) => everything !== after),
      takeUntil(aborted(ending)),
      takeUntil(aborted(c.req.raw.signal)),
      takeUntil(timer(1000 * wait)),
    );
    const found = await firstValueFrom(change, { defaultValue: null });
    return found ? c.json(found, 200) : c.body(null, 204);
  });
}
