import * as Plot from "@observablehq/plot";
import type { RowOf } from "../../queries/catalogue.js";
import { colourOf, type Legend } from "../legend.js";
import { percent, plural } from "../wording.js";
import { chart, spaced, tip } from "./chart.js";
import { heaviest, personaRows } from "./persona-rows.js";

type Share = RowOf<"story-shares">;

const ROWS = 12;

function periodsOf(shares: Share[], wording: (label: string) => string) {
  const labels = new Map(shares.map(({ period, label }) => [period, wording(label)]));
  const axis = (width: number) =>
    Plot.axisX(spaced([...labels.keys()], width), {
      text: (period: number) => labels.get(period),
      tickSize: 0,
      tickPadding: 8,
      label: null,
      lineWidth: 5.5,
      textOverflow: "ellipsis",
    });
  return { domain: [...labels.keys()], axis, from: ({ period }: Share) => `from ${labels.get(period)}` };
}

/** Fifty stacked colours cannot be told apart, so each persona has a row, and its share is the depth of its colour. */
export function shareGrid(shares: Share[], legend: Legend, wording: (label: string) => string = String) {
  const personas = heaviest(
    shares.map(({ persona, appearances }) => [persona, appearances]),
    ROWS,
  );
  const shown = shares.filter(({ persona }) => personas.includes(persona));
  const { domain, axis, from } = periodsOf(shares, wording);
  const cells = personas.flatMap((persona) => domain.map((period) => ({ persona, period })));
  return chart("Each persona's share in each period", [shares, legend], (width) => {
    const { frame, labels } = personaRows(personas, legend, width, 27);
    return {
      ...frame,
      x: { domain, padding: 0.1 },
      opacity: { domain: [0, Math.max(...shown.map(({ share }) => share))], range: [0.12, 1] },
      marks: [
        labels,
        axis(width - frame.marginLeft),
        Plot.cell(cells, { x: "period", y: "persona", fill: "var(--well)", r: 3 }),
        Plot.cell(shown, {
          x: "period",
          y: "persona",
          fill: ({ persona }: Share) => colourOf(persona),
          fillOpacity: "share",
          r: 3,
          title: (cell: Share) =>
            `${legend.label(cell.persona)}\n${percent(cell.share)}, ${plural(cell.appearances, "appearance")}, ${from(cell)}`,
          tip,
        }),
      ],
    };
  });
}

/** One persona's value in each period, as columns. */
export function periodColumns(
  shares: Share[],
  value: "share" | "appearances",
  wording: (label: string) => string = String,
) {
  const { domain, axis, from } = periodsOf(shares, wording);
  const say = (each: Share) => (value === "share" ? percent(each.share) : plural(each.appearances, "appearance"));
  return chart(`The persona's ${value} in each period`, shares, (width) => ({
    height: 190,
    marginLeft: 44,
    marginTop: 10,
    x: { domain, padding: 0.18, range: [44, Math.min(width - 12, 44 + 70 * domain.length)] },
    y: {
      grid: true,
      label: null,
      ticks: 4,
      tickSize: 0,
      nice: true,
      ...(value === "share"
        ? { tickFormat: "~%" }
        : { tickFormat: (n: number) => (n % 1 ? "" : n.toLocaleString("en")) }),
    },
    marks: [
      axis(Math.min(width, 70 * domain.length)),
      Plot.barY(shares, {
        x: "period",
        y: value,
        fill: ({ persona }: Share) => colourOf(persona),
        ry2: 3,
        title: (each: Share) => `${say(each)}, ${from(each)}`,
        tip,
      }),
    ],
  }));
}
