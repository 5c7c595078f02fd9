import * as Plot from "@observablehq/plot";
import { forceCollide, forceLink, forceSimulation } from "d3-force";
import type { RowOf } from "../../queries/catalogue.js";
import { colourOfKind, contactOf, kindsInWords, mainKindOf, pairName, seniorFirst } from "../parts/kinds.js";
import { to } from "../shell/address.js";
import { chart, HALO, tip } from "./chart.js";

type Point = { x: number; y: number };

const UNPLACED = { x: NaN, y: NaN };

/** The busiest points whose labels would not cover one another. */
function labelled<Item extends Point>(points: Item[], width: number): Item[] {
  const extent = (axis: keyof Point) =>
    Math.max(...points.map((p) => p[axis])) - Math.min(...points.map((p) => p[axis]));
  const [across, down] = [(120 * extent("x")) / (width - 104), (44 * extent("y")) / 340];
  const kept: Item[] = [];
  for (const point of points) {
    if (kept.every(({ x, y }) => Math.abs(x - point.x) > across || Math.abs(y - point.y) > down)) kept.push(point);
  }
  return kept.slice(0, 14);
}

/** Springs between all pairs, each as long as the two are unlike, settle into a map. */
export function pairMap(pairs: RowOf<"pair-map">[]) {
  return chart("Pairs that are alike lie close together", pairs, (width) => {
    const points = pairs
      .map(seniorFirst)
      .map((pair) => ({ ...pair, size: contactOf(pair), href: to.pair(pair), ...UNPLACED }));
    type Placed = (typeof points)[number];
    const springs = pairs.flatMap(({ likeness }, source) =>
      likeness.slice(0, source).map((alike, target) => ({ source, target, unlike: 1 - alike })),
    );
    const longest = Math.max(1e-3, ...springs.map(({ unlike }) => unlike));
    forceSimulation(points)
      .force(
        "springs",
        forceLink(springs).distance(({ unlike }) => (400 * unlike) / longest),
      )
      .force("collide", forceCollide(10))
      .stop()
      .tick(300);
    const named = labelled(points, width);
    return {
      height: Math.min(460, Math.max(340, 0.8 * width)),
      axis: null,
      margin: 52,
      marginBottom: 20,
      r: { range: [4, 13] },
      marks: [
        Plot.dot(points, {
          x: "x",
          y: "y",
          r: "size",
          fill: (pair: Placed) => colourOfKind(mainKindOf(pair)),
          stroke: "var(--card)",
          title: (pair: Placed) => `${pairName(pair)}\n${kindsInWords(pair)}`,
          tip,
        }),
        Plot.dot(named, { x: "x", y: "y", r: "size", stroke: "var(--ink)", pointerEvents: "none" }),
        Plot.text(named, {
          x: "x",
          y: "y",
          text: ({ subjectName, objectName }: Placed) => `${subjectName}\n& ${objectName}`,
          dy: -23,
          fontSize: 11,
          lineWidth: 9,
          textOverflow: "ellipsis",
          ...HALO,
        }),
      ],
    };
  });
}
