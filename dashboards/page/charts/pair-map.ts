import * as Plot from "@observablehq/plot";
import { forceCollide, forceLink, forceSimulation } from "d3-force";
import type { RowOf } from "../../queries/catalogue.js";
import { colourOfKind, contactOf, kindsInWords, mainKindOf, type Pair, pairName, seniorFirst } from "../parts/kinds.js";
import { to } from "../shell/address.js";
import { chart, HALO, tip } from "./chart.js";

type Point = { x: number; y: number };

const UNPLACED = { x: NaN, y: NaN };

const MARGIN = { across: 52, down: 40 };
const RADII = [4, 13] as const;
const LABEL = { letterWidth: 5.8, longest: 18, height: 26, most: 14 };

type Box = Point & { width: number; height: number };

const overlap = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

/** Stretches the points over the picture, in pixels. */
function spread(points: Point[], axis: keyof Point, length: number, margin: number): void {
  const values = points.map((point) => point[axis]);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  for (const point of points)
    point[axis] = margin + ((length - 2 * margin) * (point[axis] - least)) / (most - least || 1);
}

/** For the busiest pairs, a spot beside the dot that covers no dot and no other label. A crowd's are left to the tip. */
function labelsOf<Dot extends Point & Pair & { radius: number }>(dots: Dot[], pictureWidth: number) {
  const taken: Box[] = dots.map(({ x, y, radius }) => ({ x, y, width: 2 * radius, height: 2 * radius }));
  const labels = dots.flatMap((dot) => {
    const letters = Math.min(LABEL.longest, Math.max(dot.subjectName.length, dot.objectName.length + 2));
    const [width, height] = [LABEL.letterWidth * letters, LABEL.height];
    const [across, down] = [dot.radius + width / 2 + 2, dot.radius + height / 2 + 2];
    const spot = [
      [0, -down],
      [0, down],
      [across, 0],
      [-across, 0],
    ]
      .map(([right, lower]) => ({ x: dot.x + right!, y: dot.y + lower!, width, height }))
      .find(
        (box) =>
          Math.abs(box.x - pictureWidth / 2) <= (pictureWidth - width) / 2 &&
          !taken.some((other) => overlap(box, other)),
      );
    if (!spot) return [];
    taken.push(spot);
    return { ...spot, dot, text: `${dot.subjectName}\n& ${dot.objectName}` };
  });
  return labels.slice(0, LABEL.most);
}

/** Springs between all pairs, each as long as the two are unlike, settle into a map. */
export function pairMap(pairs: RowOf<"pair-map">[]) {
  return chart("Pairs that are alike lie close together", pairs, (width) => {
    const busiest = Math.max(1, ...pairs.map(contactOf));
    const radiusOf = (pair: Pair) => RADII[0] + (RADII[1] - RADII[0]) * Math.sqrt(contactOf(pair) / busiest);
    const points = pairs
      .map(seniorFirst)
      .map((pair) => ({ ...pair, radius: radiusOf(pair), href: to.pair(pair), ...UNPLACED }));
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
    const height = Math.min(480, Math.max(380, 0.8 * width));
    spread(points, "x", width, MARGIN.across);
    spread(points, "y", height, MARGIN.down);
    const labels = labelsOf(points, width);
    return {
      height,
      axis: null,
      x: { type: "identity" },
      y: { type: "identity" },
      r: { type: "identity" },
      marks: [
        Plot.dot(points, {
          x: "x",
          y: "y",
          r: "radius",
          fill: (pair: Placed) => colourOfKind(mainKindOf(pair)),
          stroke: "var(--card)",
          title: (pair: Placed) => `${pairName(pair)}\n${kindsInWords(pair)}`,
          tip,
        }),
        Plot.dot(
          labels.map(({ dot }) => dot),
          { x: "x", y: "y", r: "radius", stroke: "var(--ink)", pointerEvents: "none" },
        ),
        Plot.text(labels, {
          x: "x",
          y: "y",
          text: "text",
          fontSize: 11,
          lineWidth: 9.6,
          textOverflow: "ellipsis",
          ...HALO,
        }),
      ],
    };
  });
}
