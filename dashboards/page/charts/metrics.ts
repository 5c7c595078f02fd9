import * as Plot from "@observablehq/plot";
import type { RowOf } from "../../queries/catalogue.js";
import { colourOf } from "../legend.js";
import { dateTime } from "../wording.js";
import { chart, tip } from "./chart.js";

type Step = RowOf<"metrics">;

export const STAGES = ["extract", "personas", "relations", "sink"];

/** An idle role sends nothing, so a line is broken where steps are missing, and not drawn across the gap. */
function withGaps(steps: Step[], value: (step: Step) => number) {
  const lastSeen = new Map<string, number>();
  return steps.flatMap((step) => {
    const point = { role: step.role, time: new Date(step.time), value: value(step) };
    const silence = +point.time - (lastSeen.get(step.role) ?? +point.time);
    lastSeen.set(step.role, +point.time);
    return silence > Math.max(15, 3 * step.seconds) * 1000 ? [{ ...point, value: NaN }, point] : [point];
  });
}

export function metricChart(description: string, steps: Step[], value: (step: Step) => number, zero = true) {
  const points = withGaps(steps, value);
  type Point = (typeof points)[number];
  const colour = ({ role }: Point) => colourOf(STAGES.indexOf(role));
  const title = (point: Point) =>
    `${point.role}: ${point.value.toLocaleString("en", { maximumFractionDigits: 2 })}\n${dateTime(point.time)}`;
  return chart(description, points, (width) => ({
    height: 190,
    marginLeft: 46,
    marginTop: 10,
    marginBottom: 36,
    x: { type: "time", ticks: width / 110, tickSize: 0, tickPadding: 8, label: null, inset: 6 },
    y: {
      grid: true,
      label: null,
      ticks: 4,
      tickSize: 0,
      zero,
      nice: true,
      tickFormat: (tick: number) => tick.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 4 }),
    },
    marks: [
      Plot.line(points, { x: "time", y: "value", z: "role", stroke: colour }),
      Plot.dot(points, { x: "time", y: "value", r: 1.8, fill: colour, title, tip }),
    ],
  }));
}
