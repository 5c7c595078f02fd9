import * as Plot from "@observablehq/plot";
import { OPPOSITE_TRAIT, type TraitName, TRAITS } from "../../../schemas/traits.js";
import type { RowOf } from "../../queries/catalogue.js";
import type { Legend } from "../parts/legend.js";
import type { Story, Stretch } from "../parts/story.js";
import { strongestPoles } from "../parts/traits.js";
import { appearanceValues, here } from "../shell/address.js";
import { chart, tip } from "./chart.js";
import { inRuns, storyAxis } from "./story-axis.js";

type Appearance = RowOf<"timeline">;

const ROW_HEIGHT = 58;
const MARGIN = 76;
/** Of a row: the band of personas above the first, and how far the strongest trait reaches from its middle. */
const [BAND, REACH] = [0.62, 0.45];
/** The scale is widened to fit the character, but not so far that a slight leaning looks strong. */
const LEAST_EXTENT = 0.6;

function traitMarks(
  trait: TraitName,
  row: number,
  points: Array<Appearance & { x: number; run: number }>,
  withDots: boolean,
) {
  const middle = row + 0.5;
  const extent = points.reduce(
    (most, { traits }) => Math.max(most, ...Object.values(traits).map(Math.abs)),
    LEAST_EXTENT,
  );
  const known = points.flatMap(({ x, run, traits }) =>
    traits[trait] === undefined ? [] : { x, run, y: middle - (REACH * traits[trait]) / extent },
  );
  const isAlone = ({ run }: { run: number }, index: number) =>
    known[index - 1]?.run !== run && known[index + 1]?.run !== run;
  const side = (fill: string, limit: (a: number, b: number) => number) =>
    Plot.areaY(known, {
      x: "x",
      z: "run",
      y1: middle,
      y2: ({ y }: { y: number }) => limit(y, middle),
      fill,
      fillOpacity: 0.4,
    });
  const pole = (text: string, y: number, fill: string) =>
    Plot.text([text], { y, frameAnchor: "left", dx: -MARGIN, fill, fontWeight: 500 });
  return [
    pole(trait, middle - 0.17, "var(--high-ink)"),
    pole(OPPOSITE_TRAIT[trait], middle + 0.17, "var(--low-ink)"),
    Plot.ruleY([middle], { stroke: "var(--faint)", strokeWidth: 0.6 }),
    side("var(--high)", Math.min),
    side("var(--low)", Math.max),
    Plot.line(known, { x: "x", y: "y", z: "run", stroke: "var(--ink)", strokeWidth: 1.3 }),
    Plot.dot(withDots ? known : known.filter(isAlone), { x: "x", y: "y", r: withDots ? 3 : 2, fill: "var(--ink)" }),
  ];
}

/** A band of a character's personas, and below it a line for each trait. A shift is a rule through them all. */
export function traitChart(
  story: Story,
  appearances: Appearance[],
  stretches: Stretch[],
  chosen: string | undefined,
  legend: Legend,
) {
  const placed = appearances.flatMap((each) => {
    const place = story.placeOf(each.document);
    return place === undefined ? [] : { ...each, x: place + 0.5, href: here(appearanceValues(each)) };
  });
  const points = inRuns(placed, story);
  const traits = TRAITS.filter((trait) => points.some((point) => trait in point.traits));
  const [firstSeen, lastSeen] = [points[0]!.x - 0.5, points.at(-1)!.x + 0.5];
  const bands = stretches.map(({ persona, start, end }) => ({
    x1: Math.max(start, firstSeen),
    x2: Math.min(end, lastSeen),
    name: legend.name(persona),
    fill: legend.colour(persona),
  }));
  type Band = (typeof bands)[number];
  const title = ({ document, traits: values }: Appearance) =>
    `${story.nameOf(document)}\n${strongestPoles(values, 3).join(", ")}`;

  return chart("The character's persona and traits through the story", [story, points, bands, chosen], (width) => {
    const room = width - MARGIN - 4;
    const { x, marks } = storyAxis(story, room);
    const pixels = room / story.episodes.length;
    const band = { y1: -BAND, y2: -0.14 };
    return {
      height: 30 + ROW_HEIGHT * (BAND + traits.length),
      marginLeft: MARGIN,
      marginRight: 4,
      marginTop: 4,
      marginBottom: 26,
      x,
      y: { domain: [traits.length, -BAND], axis: null },
      marks: [
        marks,
        Plot.ruleX(
          points.filter(({ document }) => document === chosen),
          {
            x: "x",
            y1: 0,
            y2: traits.length,
            stroke: "var(--marker)",
            strokeWidth: Math.min(24, Math.max(5, pixels)),
          },
        ),
        Plot.rect(bands, { ...band, x1: "x1", x2: "x2", fill: "fill", fillOpacity: 0.35, r: 4 }),
        Plot.text(["persona"], { y: (band.y1 + band.y2) / 2, frameAnchor: "left", dx: -MARGIN }),
        Plot.text(
          bands.filter(({ x1, x2, name }) => (x2 - x1) * pixels > 7 * name.length),
          {
            x: ({ x1, x2 }: Band) => (x1 + x2) / 2,
            y: (band.y1 + band.y2) / 2,
            text: "name",
            fill: "var(--ink)",
            fontWeight: 600,
          },
        ),
        traits.map((trait, row) => traitMarks(trait, row, points, pixels > 12)),
        Plot.ruleX(stretches.slice(1), {
          x: "start",
          stroke: "var(--accent)",
          strokeWidth: 1.5,
          strokeDasharray: "4 3",
          ariaDescription: "shifts",
        }),
        Plot.ruleX(points, Plot.pointerX({ x: "x", maxRadius: width, stroke: "var(--muted)" })),
        Plot.tip(points, Plot.pointerX({ x: "x", y: -0.1, maxRadius: width, title, ...tip })),
      ],
    };
  });
}
