import { html, type TemplateResult } from "lit-html";
import type { RowOf } from "../queries/catalogue.js";
import { to } from "./address.js";
import { all } from "./api.js";

/** Steps of the golden angle keep neighbouring ids apart, and ids of a like hue differ in lightness. */
export const colourOf = (id: number | null): string =>
  id === null
    ? "var(--faint)"
    : `oklch(${[0.57, 0.69, 0.75, 0.63][id % 4]} 0.135 ${((25 + id * 137.508) % 360).toFixed(1)})`;

export const swatch = (id: number | null): TemplateResult =>
  html`<i class="swatch" style="--colour: ${colourOf(id)}"></i>`;

/** Names and colours for the numbers that records call personas by. */
export class Legend {
  private constructor(private readonly personas: RowOf<"persona-labels">[]) {}

  static async load(): Promise<Legend> {
    return new Legend(await all("persona-labels", {}));
  }

  label(persona: number | null): string {
    if (persona === null) return "too little text";
    return this.personas.find((each) => each.persona === persona)?.label || `persona ${persona}`;
  }

  chip(persona: number | null): TemplateResult {
    if (persona === null) return html`<span class="muted small">${this.label(null)}</span>`;
    return html`<a class="chip" style="--colour: ${colourOf(persona)}" href=${to.persona(persona)}
      >${swatch(persona)}<span>${this.label(persona)}</span></a
    >`;
  }
}
