import { html, nothing, type TemplateResult } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import type { Page } from "../../../schemas/api.js";
import type { Source } from "../server/queries.js";
import { currentAddress, here } from "../shell/address.js";
import { empty } from "./layout.js";
import { dateTime, moment } from "./wording.js";

/** Rows that hold buttons need a `key`, so that the focus is never left on one that now means another item. */
export const rows = <Item>(
  items: Item[],
  row: (item: Item) => unknown,
  whenEmpty: unknown,
  key: (item: Item, index: number) => unknown = (_, index) => index,
) =>
  items.length === 0
    ? empty(whenEmpty)
    : html`<ul class="rows">
        ${repeat(items, key, (item) => html`<li>${row(item)}</li>`)}
      </ul>`;

/** For rows in a card that is wide enough for two abreast. */
export const inColumns = (list: TemplateResult) => html`<div class="columns">${list}</div>`;

export const named = (href: string, name: unknown, detail?: unknown) =>
  html`<div class="named"><a href=${href}>${name}</a><span class="muted small">${detail}</span></div>`;

export const when = (time: string) =>
  html`<time class="muted small" datetime=${time} title=${dateTime(time)}>${moment(time)}</time>`;

export interface Paged<Item> extends Page<Item> {
  offset: number;
  size: number;
  /** The value of the address that holds the offset. */
  value: string;
}

const LARGEST_OFFSET = 100_000;

/** The page that the address asks for. A list may have shrunk, so a page is empty only if the whole list is. */
export async function pageOf<Item>(list: Source<Item>, size: number, value = "offset"): Promise<Paged<Item>> {
  const at = async (offset: number) => ({ ...(await list(size, offset)), offset, size, value });
  const asked = Math.min(LARGEST_OFFSET, Math.trunc(Number(currentAddress().values[value])) || 0);
  for (const offset of [asked, asked - size].filter((each) => each > 0)) {
    const page = await at(offset);
    if (page.items.length > 0) return page;
  }
  return at(0);
}

/** The next page is read from its first row, which after a long list is above the screen. */
function showTop({ target }: Event): void {
  const card = (target as Element).closest(".card")!;
  if (card.getBoundingClientRect().top < 0) card.scrollIntoView();
}

export function pager({ next, offset, size, value }: Paged<unknown>) {
  if (offset === 0 && next === null) return nothing;
  const link = (to: number, rel: string, text: string) =>
    html`<a rel=${rel} href=${here({ [value]: to > 0 ? to : undefined })} @click=${showTop}>${text}</a>`;
  return html`<p class="pager">
    ${offset > 0 ? link(offset - size, "prev", "← Previous") : nothing}
    ${next === null ? nothing : link(next, "next", "Next →")}
  </p>`;
}

export const pagedRows = <Item>(
  page: Paged<Item>,
  row: (item: Item) => unknown,
  whenEmpty: unknown,
  key?: (item: Item) => unknown,
) => [rows(page.items, row, whenEmpty, key), pager(page)];
