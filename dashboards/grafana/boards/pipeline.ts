import { LineInterpolation } from "@grafana/grafana-foundation-sdk/common";
import { board, lines, numbers, rows } from "../panels.js";
import { from, top } from "../sql.js";

const metric = (title: string, name: string, value: string) =>
  lines(title, `SELECT time, role, ${value} FROM ${from("metrics", { name: `'${name}'` })} ORDER BY time`).displayName(
    "${__field.labels.role}",
  );

export const pipeline = board(
  "pipeline",
  "Pipeline",
  [],
  [
    numbers("Documents", `SELECT works AS read, deadLetters AS unreadable FROM ${from("totals", { series: "''" })}`),
    rows("Roles", `SELECT role, lag, lastActive, modelVersion, backend, problem FROM ${from("roles")}`)
      .span(24)
      .height(6),
    metric("Documents a second", "documents", "perSecond"),
    metric("Lag", "lag", "latest").lineInterpolation(LineInterpolation.StepAfter),
    metric("Latency since arrival", "latencyMs", "peak").unit("ms"),
    metric("Perplexity of the persona model", "perplexity", "mean"),
    rows("Training rounds", `SELECT * FROM ${from("training-rounds")}`),
    rows("Dead letters", `SELECT * FROM ${from("dead-letters", top(500))}`),
  ],
);
