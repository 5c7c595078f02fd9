import * as Plot from "@observablehq/plot";
import type { RowOf } from "../../queries/catalogue.js";
import type { Legend } from "../parts/legend.js";
import { moment, number, ordinal, percent, plural } from "../parts/wording.js";
import { to } from "../shell/address.js";
import { chart, spacedAxis, tip } from "./chart.js";
import { namedRows } from "./rows.js";

type Share = RowOf<"story-shares">;
type Period = Pick<Share, "period" | "label" | "firstWork">;

const PERSONA_ROWS = 12;

/** Names periods by when they arrived, or by a count of works if they came in a rush and would share their names. */
export function byArrival(shares: Share[]): Share[] {
  const distinct = (key: (share: Share) => unknown) => new Set(shares.map(key)).size;
  const isRush = 2 * distinct(({ label }) => moment(label)) <= distinct(({ period }) => period);
  return shares.map((share) => ({ ...share, label: isRush ? ordinal(share.firstWork) : moment(share.label) }));
}

function periodsOf(rows: Period[]) {
  const labels = new Map(rows.map(({ period, label }) => [period, label]));
  const domain = [...labels.keys()].toSorted((a, b) => a - b);
  return { domain, axis: (width: number) => spacedAxis(domain, width, (period) => labels.get(period)!) };
}

export function commonestFirst(shares: Share[]): number[] {
  const totals = new Map<number, number>();
  for (const { persona, appearances } of shares) totals.set(persona, (totals.get(persona) ?? 0) + appearances);
  return [...totals.keys()].toSorted((a, b) => totals.get(b)! - totals.get(a)! || a - b);
}

/** Fifty stacked colours cannot be told apart, so each persona has a row of bars, all on one scale. */
export function shareRows(shares: Share[], legend: Legend) {
  const personas = commonestFirst(shares).slice(0, PERSONA_ROWS);
  const shown = shares.filter(({ persona }) => personas.includes(persona));
  const largest = Math.max(...shown.map(({ share }) => share));
  const floorOf = (persona: number) => personas.indexOf(persona) + 0.92;
  const topOf = ({ persona, share }: Share) => floorOf(persona) - (0.82 * share) / largest;
  const { domain, axis } = periodsOf(shares);
  return chart("Each persona's share in each period", [shares, legend], (width) => {
    const { frame, labels } = namedRows(
      personas.map((persona) => ({ name: legend.name(persona), href: to.persona(persona) })),
      width,
      30,
      0.72,
    );
    const title = ({ persona, share, appearances, label }: Share) =>
      `${legend.name(persona)}\n${percent(share)}, ${plural(appearances, "appearance")}, from ${label}`;
    return {
      ...frame,
      x: { domain, padding: 0.14 },
      marks: [
        labels,
        axis(width - frame.marginLeft),
        Plot.ruleY(personas.map(floorOf), { stroke: "var(--line)" }),
        Plot.barY(shown, {
          x: "period",
          y1: topOf,
          y2: ({ persona }: Share) => floorOf(persona),
          fill: ({ persona }: Share) => legend.colour(persona),
        }),
        Plot.tip(
          shown,
          Plot.pointer({ x: "period", y: ({ persona }: Share) => floorOf(persona) - 0.4, title, ...tip }),
        ),
      ],
    };
  });
}

/** One persona's value in each period, as columns. */
export function periodColumns(shares: Share[], value: "share" | "appearances", colour: string) {
  const { domain, axis } = periodsOf(shares);
  const say = (each: Share) => (value === "share" ? percent(each.share) : plural(each.appearances, "appearance"));
  return chart(`The persona's ${value} in each period`, [shares, colour], (width) => {
    const room = Math.min(width - 48, 70 * domain.length);
    return {
      height: 190,
      marginLeft: 44,
      marginRight: 4,
      marginTop: 10,
      x: { domain, padding: 0.18, range: [44, 44 + room] },
      y: {
        grid: true,
        label: null,
        ticks: 4,
        tickSize: 0,
        nice: true,
        tickFormat: value === "share" ? "~%" : (tick: number) => (tick % 1 ? "" : number(tick)),
      },
      marks: [
        axis(room),
        Plot.barY(shares, {
          x: "period",
          y: value,
          fill: colour,
          title: (each: Share) => `${say(each)}, from ${each.label}`,
          tip,
        }),
      ],
    };
  });
}
