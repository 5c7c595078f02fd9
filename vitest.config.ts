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

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      suite("unit", "test/**/*.test.ts", ["**/*.services.test.ts", "**/*.cluster.test.ts"], 2),
      suite("services", "test/**/*.services.test.ts", [], 5),
      suite("cluster", "test/**/*.cluster.test.ts", [], 10, "test/cluster/shared-broker.ts"),
    ],
  },
});
