import { lastValueFrom } from "rxjs";
import { expect, onTestFinished, test } from "vitest";
import { Database } from "../../../../runtime/analytics/database.js";
import { sinkRole } from "../../../../runtime/roles/sink.js";
import { topics } from "../../../../schemas/topics.js";
import { interfereWith, loseRequest } from "../../../cluster/interference.js";
import { connect, newSettings } from "../../../cluster/logs.js";
import { startClickHouseFront } from "../../../support/clickhouse-front.js";
import { temporaryFolder } from "../../../support/folders.js";
import { untilIdle } from "../../../support/logs.js";
import { record } from "../../../support/records.js";

test("10. the sink inserts, then commits: rows whose commit was lost are inserted again and counted once", async () => {
  const clickhouse = await startClickHouseFront(temporaryFolder());
  onTestFinished(() => clickhouse.close());
  const settings = newSettings({ clickhouse: clickhouse.url });
  const log = await connect(settings);
  const work = (document: string) =>
    topics.extractions.message(record(topics.extractions, { document, kind: "script", revision: "1" }));
  await log.append([work("kept"), work("removed"), { ...work("removed"), value: null }]);

  void interfereWith("endTxn", loseRequest);
  await lastValueFrom(sinkRole(untilIdle(log, settings)));

  expect(clickhouse.statements.filter((statement) => /^INSERT INTO works\w* FORMAT Avro/.test(statement))).toHaveLength(
    2,
  );
  const database = await Database.open(settings);
  onTestFinished(() => database.close());
  expect(await database.select("SELECT document FROM works")).toEqual([{ document: "kept" }]);
});
