import * as Plot from "@observablehq/plot";
import type { RowOf } from "../../queries/catalogue.js";
import { basisOf, colourOfKind, contactOf, kindsInWords, mainKindOf } from "../parts/kinds.js";
import type { Story } from "../parts/story.js";
import { to } from "../shell/address.js";
import { chart, tip } from "./chart.js";
import { storyAxis } from "./story-axis.js";

const MARGIN = 52;
const ENDS: Record<number, string> = { [-1]: "hostile", 0: "neutral", 1: "warm" };

/** `turns` are the places of the turning points, which are numbered as in the list beside the chart. */
export function warmthChart(story: Story, episodes: RowOf<"pair-episodes">[], turns: number[]) {
  const measured = episodes.flatMap((episode) => {
    const [place, warmth] = [story.placeOf(episode.document), episode.warmth];
    if (place === undefined || warmth === null) return [];
    const stretch = turns.filter((turn) => turn <= place).length;
    return { ...episode, warmth, stretch, x: place + 0.5, size: 1 + contactOf(episode), href: to.work(episode) };
  });
  // An episode with little between them says little, so the line is a weighted running mean. It crosses no turning point.
  const reach = Math.round(measured.length / 24);
  const points = measured.map((episode, index) => {
    const near = measured
      .slice(Math.max(0, index - reach), index + reach + 1)
      .filter(({ stretch }) => stretch === episode.stretch);
    const weight = near.reduce((sum, { size }) => sum + size, 0);
    return { ...episode, trend: near.reduce((sum, { warmth, size }) => sum + warmth * size, 0) / weight };
  });
  type Point = (typeof points)[number];
  const title = (each: Point) => `${story.nameOf(each.document)}\n${kindsInWords(each)}\n${basisOf(each)}`;

  return chart("The pair's warmth in each episode", [story, points, turns], (width) => {
    const room = width - MARGIN - 6;
    const { x, marks } = storyAxis(story, room);
    const largest = Math.max(4, Math.min(10, room / points.length));
    const atTop = { x: Plot.identity, frameAnchor: "top", dy: -12 } as const;
    return {
      height: 280,
      marginLeft: MARGIN,
      marginRight: 6,
      marginTop: turns.length > 0 ? 26 : 10,
      marginBottom: 26,
      x,
      y: {
        domain: [-1, 1],
        ticks: [-1, 0, 1],
        tickFormat: (tick: number) => ENDS[tick],
        tickSize: 0,
        label: null,
        grid: true,
        inset: 6,
      },
      r: { range: [2, largest] },
      marks: [
        marks,
        Plot.dot(points, {
          x: "x",
          y: "warmth",
          r: "size",
          fill: (each: Point) => colourOfKind(mainKindOf(each)),
          fillOpacity: 0.6,
        }),
        Plot.line(points, {
          x: "x",
          y: "trend",
          z: "stretch",
          stroke: "var(--ink)",
          strokeWidth: 2,
          curve: "monotone-x",
        }),
        Plot.ruleX(turns, { stroke: "var(--accent)", strokeWidth: 1.5, strokeDasharray: "4 3" }),
        Plot.dot(turns, { ...atTop, r: 9, fill: "var(--accent)" }),
        Plot.text(turns, {
          ...atTop,
          text: (_, index) => index + 1,
          lineAnchor: "middle",
          fill: "var(--card)",
          fontWeight: 700,
        }),
        Plot.tip(points, Plot.pointerX({ x: "x", y: "warmth", title, ...tip })),
      ],
    };
  });
}
