import * as Plot from "@observablehq/plot";
import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { RowOf } from "../../queries/catalogue.js";
import { to } from "../address.js";
import { colourOf } from "../legend.js";
import { episodeOf, numberedTitle, percent, plural, titleOf } from "../wording.js";
import { chart, outOfTabOrder, spacedAxis, tip } from "./chart.js";

type Pair = RowOf<"pair-map">;
type Point = { x: number; y: number };

export const pairName = ({ subject, object }: { subject: string; object: string }): string => `${subject} & ${object}`;

const WIDTH_PER_LINK = 14;
const UNPLACED = { x: NaN, y: NaN };
const HALO = { fill: "var(--ink)", stroke: "var(--card)", strokeWidth: 4, pointerEvents: "none" };

const canvas = (width: number): Plot.PlotOptions => ({
  height: Math.min(460, Math.max(340, 0.8 * width)),
  axis: null,
  marginTop: 44,
  marginBottom: 28,
  marginLeft: 52,
  marginRight: 52,
});

/** Who talks to whom. d3-force is seeded, so the same pairs always give the same picture. */
export function networkChart(busiest: Pair[], describe: (pair: Pair) => string) {
  return chart("Who talks to whom", busiest.map(describe), (width) => {
    const pairs = busiest.slice(0, Math.ceil(width / WIDTH_PER_LINK));
    const names = [...new Set(pairs.flatMap(({ subject, object }) => [subject, object]))];
    const nodes = names.map((character) => {
      const own = pairs.filter(({ subject, object }) => subject === character || object === character);
      return {
        character,
        scope: own[0]!.series,
        bigrams: own.reduce((sum, { bigrams }) => sum + bigrams, 0),
        ...UNPLACED,
      };
    });
    type Node = (typeof nodes)[number];
    const links = pairs.map((pair) => ({
      pair,
      source: nodes[names.indexOf(pair.subject)]!,
      target: nodes[names.indexOf(pair.object)]!,
    }));
    type Link = (typeof links)[number];
    forceSimulation(nodes)
      .force("links", forceLink(links).distance(70).strength(0.15))
      .force("apart", forceManyBody().strength(-260))
      .force("collide", forceCollide(42))
      .force("x", forceX().strength(0.08))
      .force("y", forceY().strength(0.08))
      .stop()
      .tick(300);
    return {
      ...canvas(width),
      r: { range: [3, 15] },
      marks: [
        Plot.link(links.toReversed(), {
          x1: ({ source }: Link) => source.x,
          y1: ({ source }: Link) => source.y,
          x2: ({ target }: Link) => target.x,
          y2: ({ target }: Link) => target.y,
          stroke: ({ pair }: Link) => colourOf(pair.archetype),
          strokeWidth: ({ pair }: Link) => 0.6 + 7 * (pair.bigrams / pairs[0]!.bigrams) ** 0.7,
          strokeOpacity: 0.7,
          href: ({ pair }: Link) => to.pair(pair),
          title: ({ pair }: Link) => describe(pair),
          render: outOfTabOrder,
        }),
        Plot.dot(nodes, {
          x: "x",
          y: "y",
          r: "bigrams",
          fill: "var(--card)",
          stroke: "var(--ink)",
          href: (node: Node) => to.character(node),
          ariaLabel: "character",
        }),
        Plot.text(nodes, {
          x: "x",
          y: "y",
          text: "character",
          dy: -24,
          fontWeight: 600,
          lineWidth: 10,
          textOverflow: "ellipsis",
          ...HALO,
        }),
      ],
    };
  });
}

/** The busiest points whose labels would not cover one another. */
function labelled<Item extends Point>(points: Item[], width: number): Item[] {
  const extent = (axis: keyof Point) =>
    Math.max(...points.map((p) => p[axis])) - Math.min(...points.map((p) => p[axis]));
  const [across, down] = [(96 * extent("x")) / (width - 104), (44 * extent("y")) / 340];
  const kept: Item[] = [];
  for (const point of points) {
    if (kept.every(({ x, y }) => Math.abs(x - point.x) > across || Math.abs(y - point.y) > down)) kept.push(point);
  }
  return kept.slice(0, 14);
}

/** Springs between all pairs, each as long as the two are unlike, settle into a map. */
export function pairMap(pairs: Pair[], describe: (pair: Pair) => string) {
  return chart("Pairs that talk alike lie close together", [pairs, pairs.map(describe)], (width) => {
    const points = pairs.map((pair) => ({ ...pair, ...UNPLACED }));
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
      ...canvas(width),
      r: { range: [3, 13] },
      marks: [
        Plot.dot(points, {
          x: "x",
          y: "y",
          r: "bigrams",
          fill: ({ archetype }: Placed) => colourOf(archetype),
          stroke: "var(--card)",
          href: (pair: Placed) => to.pair(pair),
          title: describe,
          render: outOfTabOrder,
          tip,
        }),
        Plot.dot(named, { x: "x", y: "y", r: "bigrams", stroke: "var(--ink)", pointerEvents: "none" }),
        Plot.text(named, {
          x: "x",
          y: "y",
          text: ({ subject, object }: Placed) => `${subject}\n& ${object}`,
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

/** An episode with few exchanges says little, so the line is a running mean weighted by them. */
export function driftChart(episodes: RowOf<"pair-episodes">[], archetype: number | null) {
  const reach = Math.max(1, Math.round(episodes.length / 14));
  const points = episodes.map((episode, index) => {
    const near = episodes.slice(Math.max(0, index - reach), index + reach + 1);
    const weight = near.reduce((sum, { bigrams }) => sum + bigrams, 0);
    return {
      ...episode,
      index,
      trend: near.reduce((sum, each) => sum + (each.likeness ?? 1) * each.bigrams, 0) / weight,
    };
  });
  type Episode = (typeof points)[number];
  return chart("How like its usual self the pair is in each episode", [episodes, archetype], (width) => ({
    height: 250,
    marginTop: 26,
    marginLeft: 44,
    x: { inset: 24 },
    y: {
      // A scale that hugs the dots would make noise look like drama.
      domain: [Math.min(0.5, ...episodes.map(({ likeness }) => likeness ?? 1)), 1],
      grid: true,
      label: "↑ how like their usual selves",
      tickSize: 0,
      ticks: 4,
      tickFormat: percent,
      nice: true,
      insetTop: 10,
    },
    r: { range: [1.5, 10] },
    marks: [
      spacedAxis([...episodes.keys()], width - 80, (index) => episodeOf(episodes[index]!) ?? titleOf(episodes[index]!)),
      Plot.dot(points, {
        x: "index",
        y: "likeness",
        r: "bigrams",
        fill: colourOf(archetype),
        fillOpacity: 0.55,
        href: (episode: Episode) => to.work(episode),
        title: (each: Episode) => `${numberedTitle(each)}\n${plural(each.bigrams, "exchange")}`,
        render: outOfTabOrder,
        tip,
      }),
      Plot.line(points, { x: "index", y: "trend", stroke: "var(--ink)", curve: "monotone-x" }),
    ],
  }));
}
