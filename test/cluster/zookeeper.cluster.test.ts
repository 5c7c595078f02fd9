import { afterAll, describe, expect, test } from "vitest";
import { logContract } from "../pipelines/log-contract.js";
import { Brokers } from "./brokers.js";
import { connect, newSettings } from "./logs.js";

const brokers = await Brokers.start(2, { onZooKeeper: true });
afterAll(() => brokers.stop());

describe("on Kafka 3.6 with ZooKeeper", () => {
  test.each([0, 1])("topics are created through broker %i, though only one is the controller", async (node) => {
    const log = await connect(newSettings({ kafka: brokers.addresses[node] }));
    expect(await log.count("scripts")).toBe(0);
  });

  logContract(async () => {
    const settings = newSettings({ kafka: brokers.addresses, kafkaReplicas: 1 });
    return () => connect(settings);
  });
});
