import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";

export interface Choice {
  name: string;
  href: string;
  chosen: boolean;
}

const go = ({ target }: Event) => location.assign((target as HTMLSelectElement).value);

/** A menu whose choices are addresses. `live` puts it right after the reader has moved it. */
export const menu = (label: string, choices: Choice[]) =>
  choices.length < 2
    ? nothing
    : html`<label class="menu">
        ${label}
        <select name=${label} aria-label=${label} @change=${go}>
          ${choices.map(({ name, href, chosen }) => html`<option value=${href} .selected=${live(chosen)}>${name}</option>`)}
        </select>
      </label>`;

/** A few choices, all in sight. */
export const tabs = (label: string, choices: Choice[]) =>
  choices.length < 2
    ? nothing
    : html`<nav class="tabs" aria-label=${label}>
        ${choices.map(({ name, href, chosen }) => html`<a href=${href} aria-current=${chosen ? "true" : nothing}>${name}</a>`)}
      </nav>`;

/** Of the largest series. The chosen one is offered even if it is not among them. */
export const seriesMenu = (
  largest: Array<{ series: string }>,
  chosen: string,
  addressOf: (series: string) => string,
  chosenTitle = chosen,
) =>
  menu(
    "Series",
    [...new Set(["", chosen, ...largest.map(({ series }) => series)])]
      .map((series) => ({
        name: (series === chosen ? chosenTitle : series) || "Everything",
        href: addressOf(series),
        chosen: series === chosen,
        isAll: series === "",
      }))
      .toSorted((a, b) => Number(b.isAll) - Number(a.isAll) || a.name.localeCompare(b.name)),
  );

export const SERIES_IN_A_MENU = 500;
