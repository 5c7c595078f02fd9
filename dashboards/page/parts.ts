import { html, nothing, type TemplateResult } from "lit-html";
import type { Page } from "../../schemas/api.js";
import { type Address, here, to } from "./address.js";
import type { Legend } from "./legend.js";
import { percent, ROLE_NAMES } from "./wording.js";

// lit-html writes every value as text or as an attribute, so a name can never become markup.

type Role = keyof typeof ROLE_NAMES;

export interface Screen {
  title: string;
  body: TemplateResult;
}

export type View = (values: Address["values"]) => Promise<Screen>;

export const heading = (kicker: unknown, title: unknown, lede?: unknown, aside?: unknown) => html`
  <div class="heading">
    <div>
      <p class="kicker">${kicker}</p>
      <h1>${title}</h1>
      ${lede ? html`<p class="lede">${lede}</p>` : nothing}
    </div>
    ${aside}
  </div>
`;

/** `span` is in twelfths of the page's width. */
export const card = (span: number, title: unknown, note: unknown, content: unknown) => html`
  <section class="card" style="--span: ${span}">
    <h2>${title}</h2>
    ${note ? html`<p class="note">${note}</p>` : nothing} ${content}
  </section>
`;

/** Cards one above the other, in the place of one. */
export const stack = (span: number, ...cards: unknown[]) =>
  html`<div class="stack" style="--span: ${span}">${cards}</div>`;

export const empty = (message: unknown) => html`<p class="empty">${message}</p>`;

export const rows = <Item>(items: Item[], row: (item: Item) => unknown, whenEmpty: unknown) =>
  items.length === 0
    ? empty(whenEmpty)
    : html`<ul class="rows">
        ${items.map((item) => html`<li>${row(item)}</li>`)}
      </ul>`;

/** For rows in a card that is wide enough for two abreast. */
export const inColumns = (list: TemplateResult) => html`<div class="columns">${list}</div>`;

export const named = (href: string, name: unknown, detail?: unknown) =>
  html`<div class="named"><a href=${href}>${name}</a><span class="muted small">${detail}</span></div>`;

export const characterRow = (
  who: { scope: string; character: string; persona: number | null },
  detail: string,
  legend: Legend,
) => html`${named(to.character(who), who.character, detail)}${legend.chip(who.persona)}`;

export const meter = (share: number, colour: string) =>
  html`<span class="meter" style="--colour: ${colour}; --share: ${Math.max(0, share)}"></span>`;

export const gauge = (share: number, colour: string) =>
  html`<span class="gauge">${meter(share, colour)}<span class="muted small">${percent(share)}</span></span>`;

/** What a persona or a character does, has done to them and is called, leaving out what is unknown. */
export const wordsByRole = (wordsOf: (role: Role) => string[]) => html`
  <dl class="facts">
    ${(Object.keys(ROLE_NAMES) as Role[])
      .filter((role) => wordsOf(role).length > 0)
      .map(
        (role) =>
          html`<dt>${ROLE_NAMES[role]}</dt>
            <dd>${wordsOf(role).join(", ")}</dd>`,
      )}
  </dl>
`;

export const figures = (values: Record<string, string>) => html`
  <dl class="figures">
    ${Object.entries(values).map(
      ([name, value]) =>
        html`<div>
          <dt>${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>
`;

/** A menu whose choices are addresses. */
export const menu = (label: string, choices: Array<{ name: string; href: string; chosen: boolean }>) => html`
  <label class="menu">
    ${label}
    <select aria-label=${label} @change=${(event: Event) => location.assign((event.target as HTMLSelectElement).value)}>
      ${choices.map(({ name, href, chosen }) => html`<option value=${href} .selected=${chosen}>${name}</option>`)}
    </select>
  </label>
`;

export const offsetOf = (value: string | undefined): number => Math.max(0, Math.trunc(Number(value)) || 0);

/** Pages through a list by one value of the address. */
export const pager = ({ next }: Page<unknown>, offset: number, size: number, value = "offset") => html`
  <p class="pager">
    ${offset > 0 ? html`<a href=${here({ [value]: Math.max(0, offset - size) || undefined })}>← Previous</a>` : nothing}
    ${next === null ? nothing : html`<a class="next" href=${here({ [value]: next })}>Next →</a>`}
  </p>
`;
