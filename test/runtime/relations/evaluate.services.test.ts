import { join } from "node:path";
import { expect, test } from "vitest";
import { corpora } from "../../../bench/row.js";
import { dramatis } from "../../support/cli.js";

test("in a short series that one pair dominates, bigrams are matched better than by TF-IDF", async () => {
  const series = join(corpora, "startrek/TOS");
  const scores = JSON.parse(await dramatis("evaluate", "relations", series, "--backend", "wasm", "--json"));
  expect(scores.accuracy).toBeGreaterThan(scores.tfIdfAccuracy);
  expect(scores.inverseCosine).toBeLessThan(-0.8);
});
