import * as Plot from "@observablehq/plot";

export interface RowName {
  name: string;
  href?: string;
}

const LETTER_WIDTH = 6.6;

/** The frame of a chart whose rows are named by links at its left. Row `i` runs from y = `i` down to y = `i + 1`. */
export function namedRows(names: RowName[], width: number, rowHeight: number, nameDepth = 0.5) {
  const longest = Math.max(...names.map(({ name }) => name.length));
  const marginLeft = Math.min(16 + LETTER_WIDTH * longest, 0.4 * width);
  return {
    frame: {
      marginLeft,
      marginTop: 4,
      marginRight: 4,
      marginBottom: 26,
      height: 30 + rowHeight * names.length,
      y: { domain: [names.length, 0], axis: null },
    } satisfies Plot.PlotOptions,
    labels: Plot.text(names, {
      y: (_, row) => row + nameDepth,
      frameAnchor: "left",
      dx: -marginLeft,
      text: "name",
      href: "href",
      fill: "var(--ink)",
      fontSize: 12.5,
      lineWidth: (marginLeft - 8) / 13,
      // Two lines fit a row, and a narrow screen needs them.
      textOverflow: longest * LETTER_WIDTH > 1.8 * marginLeft ? "ellipsis" : undefined,
    }),
  };
}
