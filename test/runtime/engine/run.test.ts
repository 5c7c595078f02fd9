import { lastValueFrom } from "rxjs";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../../../runtime/analytics/database.js";
import { runEngine } from "../../../runtime/engine/run.js";
import { work } from "../../support/archive.js";
import { startClickHouseFront } from "../../support/clickhouse-front.js";
import { temporaryFolder } from "../../support/folders.js";
import { temporaryLog, untilIdle } from "../../support/logs.js";

test("a run that has read all its input leaves a lag of zero on the ClickHouse server", async () => {
  const front = await startClickHouseFront(temporaryFolder(), 0, "sesame");
  onTestFinished(() => front.close());
  const log = temporaryLog();
  await log.append([work("a"), work("b")]);
  const context = untilIdle(log, { roles: ["sink"], clickhouse: front.url, clickhousePassword: "sesame" });
  await lastValueFrom(runEngine(context), { defaultValue: null });

  const database = await Database.open(context.settings);
  onTestFinished(() => database.close());
  const lags = await database.select<{ value: number }>("SELECT value FROM metrics WHERE name = 'lag' ORDER BY time");
  expect([lags[0], lags.at(-1)]).toEqual([{ value: 2 }, { value: 0 }]);
});
