import type { Backlog, Changes, Page, Score } from "../../schemas/api.js";
import type { ListName, ParametersOf, QueryName, RowOf } from "../queries/catalogue.js";

const TOKEN = "dramatis-token";

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export const isUnreachable = (error: unknown): boolean => error instanceof ApiError && [0, 503].includes(error.status);

/** Kept for this tab alone, and not in a cookie, which every other port of the host would be sent too. */
export const rememberToken = (token: string): void => sessionStorage.setItem(TOKEN, token);

export const searchOf = (values: object): string =>
  String(new URLSearchParams(Object.entries(values).filter(([, value]) => value !== undefined && value !== "")));

async function call<Answer>(path: string, values: object, init: RequestInit = {}): Promise<Answer> {
  const token = sessionStorage.getItem(TOKEN);
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  const response = await fetch(`api/${path}?${searchOf(values)}`, { ...init, headers }).catch(() => {
    throw new ApiError("the server cannot be reached", 0);
  });
  if (response.ok) return response.status === 204 ? (null as Answer) : response.json();
  const { error } = await response.json().catch(() => ({ error: `the server answered ${response.status}` }));
  throw new ApiError(error, response.status);
}

type Paged<Name extends ListName> = ParametersOf<Name> & { limit?: number; offset?: number };

export const one = <Name extends Exclude<QueryName, ListName>>(name: Name, values: ParametersOf<Name>) =>
  call<RowOf<Name>>(name, values);

export const page = <Name extends ListName>(name: Name, values: Paged<Name>) => call<Page<RowOf<Name>>>(name, values);

export const first = async <Name extends ListName>(limit: number, name: Name, values: ParametersOf<Name>) =>
  (await page(name, { ...values, limit })).items;

export async function all<Name extends ListName>(name: Name, values: ParametersOf<Name>): Promise<RowOf<Name>[]> {
  const rows: RowOf<Name>[] = [];
  for (let offset: number | null = 0; offset !== null;) {
    const { items, next }: Page<RowOf<Name>> = await page(name, { ...values, limit: 2000, offset });
    rows.push(...items);
    offset = next;
  }
  return rows;
}

export const score = (text: string) => call<Score>("score", {}, { method: "POST", body: JSON.stringify({ text }) });

export const backlog = () => call<Backlog>("backlog", {});

export const nextChange = (after: string | undefined, signal: AbortSignal) =>
  call<Changes | null>("changes", { after }, { signal });
