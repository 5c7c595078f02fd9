import type { Page } from "../../schemas/api.js";

export interface Paging {
  limit: number;
  offset: number;
}

/** `items` begin at the list's start. */
export const pageOf = <Item>(items: readonly Item[], { limit, offset }: Paging): Page<Item> => ({
  items: items.slice(offset, offset + limit),
  next: items.length > offset + limit ? offset + limit : null,
});
