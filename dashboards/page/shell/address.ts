import { searchOf } from "../server/request.js";

// All that a view shows follows from its address, so any address can be shared.

export interface Address {
  view: string;
  values: Record<string, string | undefined>;
}

export const addressOf = (view: string, values: object = {}): string =>
  `#/${view}?${searchOf(values)}`.replace(/\?$/, "");

export function currentAddress(): Address {
  const [, view, search] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash)!;
  return { view: view || "overview", values: Object.fromEntries(new URLSearchParams(search)) };
}

/** This view with some values changed. */
export function here(changes: object): string {
  const { view, values } = currentAddress();
  return addressOf(view, { ...values, ...changes });
}

/** A script and a summary may share an id, and a character may have two names in either. */
export interface AppearanceKey {
  kind: string;
  document: string;
  name?: string;
}

export const appearanceValues = ({ kind, document, name }: AppearanceKey) => ({ kind, document, name });

export const to = {
  series: (series: string) => addressOf("overview", { series }),
  persona: (persona: number) => addressOf("persona", { persona }),
  work: ({ kind, document }: { kind: string; document: string }) => addressOf("work", { kind, document }),
  character: ({ scope, character }: { scope: string; character: string }, appearance?: AppearanceKey) =>
    addressOf("character", { scope, character, ...(appearance && appearanceValues(appearance)) }),
  pair: ({ series, subject, object }: { series: string; subject: string; object: string }) =>
    addressOf("pair", { series, subject, object }),
  relations: (series: string) => addressOf("relations", { series }),
  search: (text: string) => addressOf("search", { text }),
  catalogue: (of: string) => addressOf("catalogue", { of }),
  review: (series?: string) => addressOf("review", { series }),
  corrections: (series?: string) => addressOf("corrections", { series }),
};
