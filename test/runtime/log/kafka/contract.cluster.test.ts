import { describe } from "vitest";
import { connect, newSettings } from "../../../cluster/logs.js";
import { logContract } from "../../../pipelines/log-contract.js";

describe("the log's contract", () =>
  logContract(async () => {
    const settings = newSettings();
    return () => connect(settings);
  }));
