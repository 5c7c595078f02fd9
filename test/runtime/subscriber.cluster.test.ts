import { describe, expect, test } from "vitest";
import { subscribe } from "../../runtime/library/subscriber.js";
import { connect, newSettings } from "../cluster/logs.js";
import { subscriberContract } from "./subscriber-contract.js";

describe("on Kafka", () =>
  subscriberContract(async () => {
    const settings = newSettings();
    return { log: await connect(settings), settings };
  }));

test("a prefix with no topics is an error", async () => {
  const subscriber = await subscribe(newSettings({ topicPrefix: "mistyped." }));
  const first = subscriber.profiles()[Symbol.asyncIterator]().next();
  await expect(first).rejects.toThrow("no topic mistyped.persona-profiles");
  await subscriber.close();
});
