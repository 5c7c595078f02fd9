import type { ListName, RowOf } from "../../dashboards/queries/catalogue.js";
import type { Page } from "../../schemas/api.js";
import { KINDS } from "../../schemas/kinds.js";
import { get } from "./server.js";

/** Things to ask about. They are the largest of their kinds, and so the slowest. */
export async function largestSubjects(url: string, count: number) {
  const top = async <Name extends ListName>(name: Name, values: object = {}) =>
    (await get<Page<RowOf<Name>>>(url, name, { limit: count, ...values })).items;
  const [allSeries, personas, characters, pairs, arrivals] = await Promise.all([
    top("series"),
    top("personas"),
    top("characters"),
    top("pairs"),
    top("works"),
  ]);
  const smallScopes = await top("relation-series", { offset: count * 50 });
  const films: Array<{ series: string }> = smallScopes.length > 0 ? smallScopes : pairs;
  return Promise.all(
    characters.map(async ({ scope, character }, index) => {
      const nth = <Item>(items: Item[]) => items[index % items.length]!;
      const { series, subject, object } = nth(pairs);
      const { kind, document, name } = nth(await top("timeline", { scope, character }));
      const work = index % 2 === 0 ? { kind, document } : nth(arrivals);
      const filmPair = (await top("pairs", { series: nth(films).series })).at(-1)!;
      return {
        series: { series: nth(allSeries).series },
        persona: { persona: nth(personas).persona },
        kind: { kind: nth(KINDS) },
        character: { scope, character },
        appearance: { kind, document, name },
        work: { kind: work.kind, document: work.document },
        pair: { series, subject, object },
        // A small pair is compared with far more than a large one is.
        filmPair: { series: filmPair.series, subject: filmPair.subject, object: filmPair.object },
        search: { text: character.slice(0, 1 + (index % 5)) },
      };
    }),
  );
}

export type Subjects = Awaited<ReturnType<typeof largestSubjects>>[number];
