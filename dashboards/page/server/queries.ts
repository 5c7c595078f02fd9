import type { Backlog, Page, Score } from "../../../schemas/api.js";
import type { ListName, ParametersOf, QueryName, RowOf } from "../../queries/catalogue.js";
import { hasStatus, request } from "./request.js";

const LARGE_PAGE = 2000;

/** A list, to be asked for a stretch at a time. */
export type Source<Item> = (limit: number, offset: number) => Promise<Page<Item>>;

export const sourceAt =
  <Item>(path: string, values: object): Source<Item> =>
  (limit, offset) =>
    request(path, { ...values, limit, offset });

export const sourceOver =
  <Item>(items: Item[]): Source<Item> =>
  async (limit, offset) => ({
    items: items.slice(offset, offset + limit),
    next: offset + limit < items.length ? offset + limit : null,
  });

export const source = <Name extends ListName>(name: Name, values: ParametersOf<Name>) =>
  sourceAt<RowOf<Name>>(name, values);

export async function allOf<Item>(list: Source<Item>): Promise<Item[]> {
  const found: Item[] = [];
  for (let offset: number | null = 0; offset !== null;) {
    const { items, next }: Page<Item> = await list(LARGE_PAGE, offset);
    found.push(...items);
    offset = next;
  }
  return found;
}

export const all = <Name extends ListName>(name: Name, values: ParametersOf<Name>) => allOf(source(name, values));

export const first = async <Name extends ListName>(limit: number, name: Name, values: ParametersOf<Name>) =>
  (await source(name, values)(limit, 0)).items;

/** Undefined if there is no such thing. */
export const unlessMissing = <Answer>(answer: Promise<Answer>): Promise<Answer | undefined> =>
  answer.catch((error: unknown) => (hasStatus(error, 404) ? undefined : Promise.reject(error)));

export const one = <Name extends Exclude<QueryName, ListName>>(name: Name, values: ParametersOf<Name>) =>
  request<RowOf<Name>>(name, values);

export const score = (text: string) => request<Score>("score", {}, { body: { text } });

export const backlog = () => request<Backlog>("backlog", {});
