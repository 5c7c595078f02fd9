import { html, nothing } from "lit-html";

// lit-html writes every value as text or as an attribute, so a name can never become markup.

export const heading = (kicker: unknown, title: unknown, lede?: unknown, aside?: unknown) => html`
  <div class="heading">
    <div>
      <p class="kicker">${kicker}</p>
      <h1>${title}</h1>
      ${lede ? html`<p class="lede">${lede}</p>` : nothing}
    </div>
    ${aside ? html`<div class="controls">${aside}</div>` : nothing}
  </div>
`;

/** `span` is in twelfths of the page's width. `action` stands beside the title. */
export const card = (span: number, title: unknown, note: unknown, content: unknown, action?: unknown) => html`
  <section class="card" style="--span: ${span}">
    <div class="title">
      <h2>${title}</h2>
      ${action}
    </div>
    ${note ? html`<p class="note">${note}</p>` : nothing} ${content}
  </section>
`;

/** Cards one above the other, in the place of one. */
export const stack = (span: number, ...cards: unknown[]) =>
  html`<div class="stack" style="--span: ${span}">${cards}</div>`;

export const empty = (message: unknown) => html`<p class="empty">${message}</p>`;

export const problem = (message: unknown) => html`<p class="problem" role="alert">${message}</p>`;

export const field = (label: string, control: unknown) => html`<label class="field">${label}${control}</label>`;

export const meter = (share: number, colour: string) =>
  html`<span class="meter" style="--colour: ${colour}; --share: ${Math.max(0, share)}"></span>`;

export const gauge = (share: number, colour: string, text: string) =>
  html`<span class="gauge">${meter(share, colour)}<span class="muted small">${text}</span></span>`;

export const swatch = (colour: string) => html`<i class="swatch" style="--colour: ${colour}"></i>`;

export const chip = (colour: string, text: string, href?: string) =>
  href
    ? html`<a class="chip" style="--colour: ${colour}" href=${href}>${swatch(colour)}<span>${text}</span></a>`
    : html`<span class="chip" style="--colour: ${colour}">${swatch(colour)}<span>${text}</span></span>`;

/** Leaves out what is unknown. */
export const facts = (values: Record<string, unknown>) => html`
  <dl class="facts">
    ${Object.entries(values).map(([name, value]) =>
      value
        ? html`<dt>${name}</dt>
            <dd>${value}</dd>`
        : nothing,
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
