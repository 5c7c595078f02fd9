import * as Plot from "@observablehq/plot";
import { to } from "../address.js";
import type { Legend } from "../legend.js";

/** The frame of a chart with one row for each persona, named by a link at its left. */
export function personaRows(personas: number[], legend: Legend, width: number, rowHeight: number) {
  const longest = Math.max(...personas.map((persona) => legend.label(persona).length));
  const marginLeft = Math.min(24 + 6.4 * longest, 0.42 * width);
  return {
    frame: {
      marginLeft,
      marginTop: 4,
      marginRight: 18,
      marginBottom: 26,
      height: 30 + rowHeight * personas.length,
      y: { domain: personas, label: null, padding: 0.14 },
    } satisfies Plot.PlotOptions,
    labels: Plot.axisY(personas, {
      text: (persona: number) => legend.label(persona),
      href: (persona: number) => to.persona(persona),
      tickSize: 0,
      fill: "var(--ink)",
      lineWidth: (marginLeft - 6) / 12,
      textOverflow: "ellipsis",
      ariaHidden: "false",
    }),
  };
}

/** The keys with the largest totals, largest first. */
export function heaviest(weights: Array<[key: number, weight: number]>, limit: number): number[] {
  const totals = new Map<number, number>();
  for (const [key, weight] of weights) totals.set(key, (totals.get(key) ?? 0) + weight);
  return [...totals.keys()].toSorted((a, b) => totals.get(b)! - totals.get(a)! || a - b).slice(0, limit);
}
