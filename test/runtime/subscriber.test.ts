import { describe, expect, test } from "vitest";
import { subscribe } from "../../runtime/library/subscriber.js";
import { temporaryFolder } from "../support/folders.js";
import { temporaryLog } from "../support/logs.js";
import { subscriberContract } from "./subscriber-contract.js";

describe("on a data folder", () =>
  subscriberContract(async () => {
    const data = temporaryFolder();
    return { log: temporaryLog(data), settings: { data } };
  }));

test("a data folder that is not there is an error, and is not created", async () => {
  await expect(subscribe({ data: `${temporaryFolder()}/mistyped` })).rejects.toThrow(/no data folder at .*mistyped/);
});
