import * as Plot from "@observablehq/plot";
import type { RowOf } from "../../queries/catalogue.js";
import { here } from "../address.js";
import { colourOf, type Legend } from "../legend.js";
import { episodeOf, numberedTitle, percent, titleOf } from "../wording.js";
import { chart, outOfTabOrder, spacedAxis, tip } from "./chart.js";
import { heaviest, namedRows, personaName } from "./rows.js";

type Appearance = RowOf<"timeline">;
type Shift = RowOf<"character">["shifts"][number];

const ROWS = 7;

/** A character's personas, episode by episode. A dot's area is how likely the persona is there. */
export function timelineChart(appearances: Appearance[], shifts: Shift[], chosen: number, legend: Legend) {
  const dots = appearances.flatMap((appearance, index) => {
    const { persona, probability, runnersUp } = appearance;
    const shares = persona === null ? [] : [{ persona, probability }, ...runnersUp];
    return shares.filter((share) => share.probability >= 0.05).map((share) => ({ ...share, index, appearance }));
  });
  type Dot = (typeof dots)[number];
  const shifted = shifts.flatMap(({ from, to }): Array<[number, number]> => [
    [from, 1e6],
    [to, 1e6],
  ]);
  const personas = heaviest([...shifted, ...dots.map((dot): [number, number] => [dot.persona, dot.probability])], ROWS);
  // Whatever its persona, an episode keeps its dot.
  const shown = dots.filter(({ persona, appearance }) => personas.includes(persona) || persona === appearance.persona);
  const rowOf = ({ persona }: Dot) => (personas.includes(persona) ? personas.indexOf(persona) : personas.length);
  const names = personas.map((persona) => personaName(persona, legend));
  if (shown.some((dot) => rowOf(dot) === personas.length)) names.push({ name: "another persona" });
  const domain = appearances.map((_, index) => index);
  const marked = shifts
    .map(({ kind, document }) => appearances.findIndex((each) => each.kind === kind && each.document === document))
    .filter((index) => index >= 0);

  return chart("The character's persona in each episode", [appearances, shifts, chosen, legend], (width) => {
    const { frame, labels } = namedRows(names, width, 32);
    const room = width - frame.marginLeft;
    return {
      ...frame,
      marginTop: 22,
      height: frame.height + 18,
      x: { type: "band", domain, padding: 0, round: false },
      r: { domain: [0, 1], range: [0, Math.max(3.5, Math.min(15, room / domain.length))] },
      marks: [
        labels,
        spacedAxis(domain, room, (index) => episodeOf(appearances[index]!) ?? titleOf(appearances[index]!)),
        Plot.barY([chosen], {
          x: Plot.identity,
          y1: 0,
          y2: names.length,
          fill: "var(--line)",
          fillOpacity: 0.55,
          r: 4,
        }),
        Plot.ruleY(names, { y: (_, row) => row + 0.5, stroke: "var(--line)" }),
        Plot.ruleX(marked, { stroke: "var(--accent)", strokeWidth: 1.5, strokeDasharray: "4 3" }),
        Plot.text(marked, {
          x: (index: number) => index,
          text: () => "shift",
          frameAnchor: "top",
          dy: -16,
          fill: "var(--accent)",
          fontWeight: 600,
        }),
        Plot.dot(shown, {
          x: "index",
          y: (dot: Dot) => rowOf(dot) + 0.5,
          r: "probability",
          fill: ({ persona }: Dot) => colourOf(persona),
          fillOpacity: 0.9,
          href: ({ appearance }: Dot) => here({ document: appearance.document, name: appearance.name }),
          title: ({ appearance, persona, probability }: Dot) =>
            `${numberedTitle(appearance)}\n${legend.label(persona)}, ${percent(probability)}`,
          render: outOfTabOrder,
          tip,
        }),
      ],
    };
  });
}
