import { expect, test } from "vitest";
import { Unavailable } from "../../../runtime/analytics/database.js";
import { describeFailure } from "../../../runtime/cli/failure.js";

test.each([
  new Error("ENOSPC: no space left on device, write"),
  new Unavailable("ClickHouse in data: Code: 243. DB::Exception: Cannot reserve 1.00 MiB, not enough space."),
])("a full disk is called one: %s", (error) => expect(describeFailure(error)).toMatch(/^the disk is full\./));

test("a failure of ClickHouse is one line, and a fault of our own has its stack", () => {
  expect(describeFailure(new Unavailable("ClickHouse in data: timeout"))).toBe("ClickHouse in data: timeout");
  expect(describeFailure(new TypeError("oops"))).toMatch(/^TypeError: oops\n +at /);
});
