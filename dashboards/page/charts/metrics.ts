import * as Plot from "@observablehq/plot";
import type { RowOf } from "../../queries/catalogue.js";
import { dateTime } from "../parts/wording.js";
import { chart, tip } from "./chart.js";

type Step = RowOf<"metrics">;

const SHORTEST_SPAN_MS = 20_000;

/** None is red, which would read as a fault. */
const HUES: Record<string, number> = { extract: 245, personas: 170, relations: 310, sink: 80 };

export const roleColour = (role: string): string => `oklch(0.66 0.135 ${HUES[role] ?? 0})`;

/** An idle role sends nothing, so a line is broken where steps are missing, and not drawn across the gap. */
function withGaps({ steps, value }: Measure) {
  const lastSeen = new Map<string, number>();
  return steps.flatMap((step) => {
    const point = { role: step.role, time: new Date(step.time), value: value(step) };
    const silence = +point.time - (lastSeen.get(step.role) ?? +point.time);
    lastSeen.set(step.role, +point.time);
    return silence > Math.max(15, 3 * step.seconds) * 1000 ? [{ ...point, value: NaN }, point] : [point];
  });
}

/** A burst may begin and end within one step, so each gives its own value and then the one that it ended on. */
function levels({ steps, value, now }: Measure, end: Date) {
  const points = steps.flatMap((step) => [
    { role: step.role, time: new Date(step.time), value: value(step) },
    { role: step.role, time: new Date(Date.parse(step.time) + 500 * step.seconds), value: step.latest },
  ]);
  const last = new Map(points.map((point) => [point.role, point.value]));
  return [...points, ...[...last].map(([role, held]) => ({ role, time: end, value: now?.get(role) ?? held }))];
}

export interface Measure {
  title: string;
  steps: Step[];
  value(step: Step): number;
  /** Whether the scale starts at zero. */
  zero: boolean;
  /** A level is reported only when it changes, and holds in between. */
  isLevel?: boolean;
  /** Each role's level at present, where that is known without its report. */
  now?: Map<string, number>;
}

/** One stretch of time for several charts, so that they can be read against each other. */
export function spanOf(measures: Measure[]): [Date, Date] {
  const times = measures.flatMap(({ steps }) =>
    steps.flatMap(({ time, seconds }) => [Date.parse(time), Date.parse(time) + 1000 * seconds]),
  );
  const end = Math.max(...times);
  return [new Date(Math.min(end - SHORTEST_SPAN_MS, ...times)), new Date(end)];
}

function clockFor([start, end]: [Date, Date]): Intl.DateTimeFormat {
  const minutes = (+end - +start) / 60_000;
  if (minutes > 4 * 1440) return new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });
  const more = minutes > 1440 ? { weekday: "short" as const } : minutes < 6 ? { second: "2-digit" as const } : {};
  return new Intl.DateTimeFormat(undefined, { hour: "2-digit", minute: "2-digit", hourCycle: "h23", ...more });
}

export function metricChart(measure: Measure, span: [Date, Date]) {
  const { title: description, zero, isLevel } = measure;
  const points = isLevel ? levels(measure, span[1]) : withGaps(measure);
  type Point = (typeof points)[number];
  const colour = ({ role }: Point) => roleColour(role);
  const title = (point: Point) =>
    `${point.role}: ${point.value.toLocaleString("en", { maximumFractionDigits: 2 })}\n${dateTime(point.time)}`;
  return chart(description, [points, span], (width) => ({
    height: 190,
    marginLeft: 46,
    marginTop: 10,
    marginBottom: 26,
    x: {
      type: "time",
      domain: span,
      tickFormat: clockFor(span).format,
      ticks: width / 130,
      tickSize: 0,
      tickPadding: 8,
      label: null,
      inset: 6,
    },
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
      Plot.line(points, { x: "time", y: "value", z: "role", stroke: colour, curve: isLevel ? "step-after" : "linear" }),
      Plot.dot(points, {
        x: "time",
        y: "value",
        r: isLevel ? 1 : points.length > 60 ? 1.8 : 3,
        fill: colour,
        title,
        tip,
      }),
    ],
  }));
}
