import { defineConfig } from "vitest/config";

const suite = (name: string, include: string, exclude: string[], minutes: number, globalSetup?: string) => ({
  test: {
    name,
    include: [include],
    exclude,
    globalSetup,
    testTimeout: minutes * 60_000,
    hookTimeout: minutes * 60_000,
  },
});

/** The tests of every query and panel again, through `--clickhouse`. */
const oldestClickHouse = {
  test: {
    ...suite("oldest-clickhouse", "test/{dashboards,runtime/editorial}/*.test.ts", ["**/*.services.test.ts"], 2).test,
    provide: { onOldestClickHouse: true },
  },
};

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      suite("unit", "test/**/*.test.ts", ["**/*.services.test.ts", "**/*.cluster.test.ts"], 2),
      suite("services", "test/**/*.services.test.ts", [], 5),
      suite("cluster", "test/**/*.cluster.test.ts", [], 10, "test/cluster/shared-broker.ts"),
      oldestClickHouse,
    ],
  },
});
