import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { follow } from "../../../../runtime/log/kafka/reading/follow.js";

const CURSORS = [0, 1].map((partition) => ({ topic: "scripts", partition, offset: 0 }));
const batchContext = { firstOffset: "0", lastOffsetDelta: 0 };
const FETCHED = {
  partition: 1,
  lastStableOffset: "1",
  abortedTransactions: [],
  messages: [{ offset: "0", batchContext }],
};

const BROKERS: Record<string, () => Promise<object>> = {
  idle: () => sleep(5, { responses: [] }),
  frozen: () => new Promise(() => {}),
  successor: async () => ({ responses: [{ topicName: "scripts", partitions: [FETCHED] }] }),
};

const viewWith = (secondLeader: string) => ({
  session: { request: (send) => Promise.race([send(), sleep(200).then(() => Promise.reject(new Error("no answer")))]) },
  byLeader: async () => new Map(["idle", secondLeader].map((leader, index) => [leader, [CURSORS[index]]])),
  broker: async (leader: string) => ({ fetch: BROKERS[leader] }),
});

test("a silent leader is given up although another goes on answering", async () => {
  let view = viewWith("frozen");
  const request = (ask) => view.session.request(() => ask(view)).catch(() => ask((view = viewWith("successor"))));
  const pool = { take: () => ({ request, close() {} }) } as any;
  const read: unknown[] = [];
  for await (const slices of follow(pool, CURSORS, [AbortSignal.timeout(20_000)])) if (read.push(...slices)) break;
  expect(read).toMatchObject([{ partition: 1, offset: 1 }]);
});
