import { expect, test } from "vitest";
import { requireRelease } from "../../../runtime/analytics/release.js";

const check = (version: string) => requireRelease({ name: "ClickHouse", select: async () => [{ version }] as any[] });

test.each(["25.8.2.1", "25.10.1.3", "26.1.1.1"])("%s is accepted", (version) =>
  expect(check(version)).resolves.toBeUndefined(),
);

test.each(["24.12.1.1", "25.3.6.56"])("%s is refused by name", (version) =>
  expect(check(version)).rejects.toThrow(`ClickHouse is version ${version}, and dramatis needs 25.8 or later`),
);
