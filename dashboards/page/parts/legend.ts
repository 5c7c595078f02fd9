import { html, type TemplateResult } from "lit-html";
import type { RowOf } from "../../queries/catalogue.js";
import { all } from "../server/queries.js";
import { to } from "../shell/address.js";
import { chip, swatch } from "./layout.js";

type Naming = RowOf<"persona-labels">;

/** As many as an eye tells apart. There are more personas, so a colour never stands without its name. */
const COLOURS = 10;

export const NO_PERSONA = "No clear persona";

export const nameOf = ({ name, label, persona }: Naming): string => name ?? (label || `Persona ${persona}`);

/** Names and colours for the numbers that records call personas by. */
export class Legend {
  constructor(
    readonly personas: Naming[],
    private readonly movedColours: Record<number, number> = {},
  ) {}

  static async load(): Promise<Legend> {
    return new Legend(await all("persona-labels", {}));
  }

  /** The same, with different colours for these personas for as long as the colours last. The first keep their own. */
  tellingApart(personas: Array<number | null>): Legend {
    const colours: Record<number, number> = {};
    const taken = new Set<number>();
    for (const persona of new Set(personas.filter((each) => each !== null))) {
      if (taken.size === COLOURS) taken.clear();
      let colour = persona % COLOURS;
      while (taken.has(colour)) colour = (colour + 1) % COLOURS;
      taken.add((colours[persona] = colour));
    }
    return new Legend(this.personas, colours);
  }

  name(persona: number | null): string {
    if (persona === null) return NO_PERSONA;
    return nameOf(this.find(persona) ?? { persona, name: null, label: "", description: null });
  }

  description(persona: number): string | null {
    return this.find(persona)?.description ?? null;
  }

  colour(persona: number | null): string {
    return persona === null ? "var(--faint)" : `var(--persona-${this.movedColours[persona] ?? persona % COLOURS})`;
  }

  swatch(persona: number | null): TemplateResult {
    return swatch(this.colour(persona));
  }

  chip(persona: number | null): TemplateResult {
    if (persona === null) return html`<span class="muted small">${NO_PERSONA}</span>`;
    return chip(this.colour(persona), this.name(persona), to.persona(persona));
  }

  private find(persona: number): Naming | undefined {
    return this.personas.find((each) => each.persona === persona);
  }
}
