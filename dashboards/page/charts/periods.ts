import * as Plot from "@observablehq/plot";
import type { RowOf } from "../../queries/catalogue.js";
import { to } from "../address.js";
import { colourOf, type Legend } from "../legend.js";
import { moment, number, ordinal, percent, plural } from "../wording.js";
import { chart, outOfTabOrder, spacedAxis, tip } from "./chart.js";
import { heaviest, namedRows, personaName } from "./rows.js";

type Share = RowOf<"story-shares">;
type Period = Pick<Share, "period" | "label" | "firstWork">;
type Part = RowOf<"cast-periods">;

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

/** Fifty stacked colours cannot be told apart, so each persona has a row of bars, all on one scale. */
export function shareRows(shares: Share[], legend: Legend) {
  const personas = heaviest(
    shares.map(({ persona, appearances }) => [persona, appearances]),
    PERSONA_ROWS,
  );
  const shown = shares.filter(({ persona }) => personas.includes(persona));
  const largest = Math.max(...shown.map(({ share }) => share));
  const floorOf = (persona: number) => personas.indexOf(persona) + 0.92;
  const topOf = ({ persona, share }: Share) => floorOf(persona) - (0.82 * share) / largest;
  const { domain, axis } = periodsOf(shares);
  return chart("Each persona's share in each period", [shares, legend], (width) => {
    const { frame, labels } = namedRows(
      personas.map((persona) => personaName(persona, legend)),
      width,
      30,
      0.72,
    );
    const title = ({ persona, share, appearances, label }: Share) =>
      `${legend.label(persona)}\n${percent(share)}, ${plural(appearances, "appearance")}, from ${label}`;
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
          fill: ({ persona }: Share) => colourOf(persona),
        }),
        Plot.tip(
          shown,
          Plot.pointer({ x: "period", y: ({ persona }: Share) => floorOf(persona) - 0.4, title, ...tip }),
        ),
      ],
    };
  });
}

/** A row for each character, coloured by their persona in each period. One that is not in the `key` is grey. */
export function castRows(series: string, parts: Part[], key: number[], legend: Legend) {
  const cast = [...new Set(parts.map(({ character }) => character))];
  const { domain, axis } = periodsOf(parts);
  const addressOf = (character: string, document?: string) => to.character({ scope: series, character }, document);
  return chart("Each character's persona through the series", [parts, legend], (width) => {
    const { frame, labels } = namedRows(
      cast.map((name) => ({ name, href: addressOf(name) })),
      width,
      30,
    );
    const room = width - frame.marginLeft;
    const cell = { x: "period", y: ({ character }: Part) => cast.indexOf(character) + 0.5 };
    const cellWidth = room / domain.length;
    const nameOf = ({ persona }: Part) => legend.label(persona);
    return {
      ...frame,
      x: { domain, padding: Math.min(0.14, 4 / cellWidth), round: false },
      marks: [
        labels,
        axis(room),
        Plot.barY(parts, {
          x: "period",
          y1: (part: Part) => cell.y(part) - 0.42,
          y2: (part: Part) => cell.y(part) + 0.42,
          fill: ({ persona }: Part) => (key.includes(persona) ? colourOf(persona) : "var(--line)"),
          fillOpacity: ({ persona }: Part) => (cellWidth > 100 && key.includes(persona) ? 0.4 : 0.9),
          r: Math.min(4, cellWidth / 5),
          href: ({ character, document }: Part) => addressOf(character, document),
          render: outOfTabOrder,
        }),
        cellWidth > 100
          ? Plot.text(parts, {
              ...cell,
              text: nameOf,
              fill: "var(--ink)",
              lineWidth: (cellWidth - 16) / 13,
              textOverflow: "ellipsis",
              pointerEvents: "none",
            })
          : null,
        Plot.tip(
          parts,
          Plot.pointer({
            ...cell,
            title: (part: Part) => `${part.character}, from ${part.label}\n${nameOf(part)}`,
            ...tip,
          }),
        ),
      ],
    };
  });
}

/** One persona's value in each period, as columns. */
export function periodColumns(shares: Share[], value: "share" | "appearances") {
  const { domain, axis } = periodsOf(shares);
  const say = (each: Share) => (value === "share" ? percent(each.share) : plural(each.appearances, "appearance"));
  return chart(`The persona's ${value} in each period`, shares, (width) => {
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
          fill: ({ persona }: Share) => colourOf(persona),
          title: (each: Share) => `${say(each)}, from ${each.label}`,
          tip,
        }),
      ],
    };
  });
}
