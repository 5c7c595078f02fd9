import * as Plot from "@observablehq/plot";
import { html, render, type TemplateResult } from "lit-html";

interface Drawing {
  /** Equal keys draw equal charts, so an update that changes nothing keeps the tooltip and the focus. */
  key: string;
  draw(width: number): Element | TemplateResult;
}

/** A picture as wide as its container. */
class FittedChart extends HTMLElement {
  drawn?: string;
  private wanted?: Drawing;
  private readonly resizes = new ResizeObserver(() => requestAnimationFrame(() => this.draw()));

  set drawing(drawing: Drawing) {
    this.wanted = drawing;
    this.draw();
  }

  connectedCallback(): void {
    this.resizes.observe(this);
    queueMicrotask(() => this.draw());
  }

  disconnectedCallback(): void {
    this.resizes.disconnect();
  }

  private draw(): void {
    const width = this.clientWidth;
    if (!this.wanted || width === 0 || this.drawn === width + this.wanted.key) return;
    this.drawn = width + this.wanted.key;
    render(this.wanted.draw(width), this);
  }
}

customElements.define("fitted-chart", FittedChart);

/** `data` must hold all that the picture depends on. */
export const fitted = (description: string, data: unknown, draw: Drawing["draw"]): TemplateResult =>
  html`<fitted-chart
    role="figure"
    aria-label=${description}
    .drawing=${{ key: JSON.stringify(data), draw }}
  ></fitted-chart>`;

/** A click anywhere leads to the `href` of the datum that the tooltip shows, so marks need not be large enough to hit. */
export const chart = (description: string, data: unknown, options: (width: number) => Plot.PlotOptions) =>
  fitted(description, data, (width) => {
    const plot = Plot.plot({ width, color: { type: "identity" }, ...options(width) });
    const pointedAt = () => (plot.value as { href?: string } | null)?.href;
    plot.addEventListener("input", () => (plot.style.cursor = pointedAt() ? "pointer" : ""));
    plot.addEventListener("click", ({ target }) => {
      const href = pointedAt();
      if (href && !(target as Element).closest("a")) location.assign(href);
    });
    return plot;
  });

const LABEL_WIDTH = 68;

/** An axis along the bottom that names as many evenly spaced values as there is room for. */
export function spacedAxis(values: number[], width: number, text: (value: number) => string): Plot.Markish {
  const step = Math.ceil(values.length / Math.max(1, Math.floor(width / LABEL_WIDTH)));
  const spaced = values.filter((_, index) => index % step === 0);
  return Plot.axisX(
    spaced.filter((value, index) => index === 0 || text(value) !== text(spaced[index - 1]!)),
    {
      text,
      tickSize: 0,
      tickPadding: 10,
      label: null,
      lineWidth: Math.max(LABEL_WIDTH, (step * width) / values.length) / 13,
      textOverflow: "ellipsis",
    },
  );
}

export const tip = {
  fill: "var(--card)",
  stroke: "var(--faint)",
  fontSize: 12,
  lineWidth: 28,
} satisfies Plot.TipOptions;

/** For text that lies over other marks. */
export const HALO = { fill: "var(--ink)", stroke: "var(--card)", strokeWidth: 4, pointerEvents: "none" };
