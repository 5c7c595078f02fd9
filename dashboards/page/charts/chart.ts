import * as Plot from "@observablehq/plot";
import { html, type TemplateResult } from "lit-html";

interface Drawing {
  /** Equal keys draw equal charts, so an update that changes nothing keeps the tooltip and the focus. */
  key: string;
  options(width: number): Plot.PlotOptions;
}

/** A plot as wide as its container. */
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
    this.replaceChildren(Plot.plot({ width, color: { type: "identity" }, ...this.wanted.options(width) }));
  }
}

customElements.define("fitted-chart", FittedChart);

/** `data` must hold all that the chart depends on. */
export const chart = (description: string, data: unknown, options: Drawing["options"]): TemplateResult =>
  html`<fitted-chart
    role="figure"
    aria-label=${description}
    .drawing=${{ key: JSON.stringify(data), options }}
  ></fitted-chart>`;

const LABEL_WIDTH = 68;

/** An axis along the bottom that names as many evenly spaced values as there is room for. */
export function spacedAxis(values: number[], width: number, text: (value: number) => string): Plot.Markish {
  const step = Math.ceil(values.length / Math.max(1, Math.floor(width / LABEL_WIDTH)));
  return Plot.axisX(
    values.filter((_, index) => index % step === 0),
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

/** For marks whose hundreds of links a list or a menu nearby also offers, in fewer presses of Tab. */
export const outOfTabOrder: Plot.RenderFunction = (index, scales, values, dimensions, context, next) => {
  const group = next!(index, scales, values, dimensions, context);
  for (const link of group?.querySelectorAll("a") ?? []) link.setAttribute("tabindex", "-1");
  return group;
};
