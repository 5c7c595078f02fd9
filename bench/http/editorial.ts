import type { Page } from "../../schemas/api.js";
import type { Suggestion } from "../../schemas/editorial/review.js";
import { get, post } from "./server.js";
import type { Subjects } from "./subjects.js";

/** The commonest words, and conditions that leave most of the archive in, cost the most. */
const CONDITIONS = [
  "is=mentor&does=die",
  "gender=F&does=seduce&does=betray&genre=noir&years=1940s",
  "trait=playful&trait=villainous",
  "kind=sibling&kind=enemy",
  "does=tell",
  "does=kill&undergoes=arrest",
  "genre=drama",
  "kind=lover&does=lie&years=1990-",
  "gender=M",
];

/** As many as the page of a series asks for. */
const NEWS_EPISODES = 300;

async function anySuggestion(url: string, subjects: Subjects[]): Promise<string> {
  for (const scope of [{}, ...subjects.flatMap(({ series, filmPair }) => [series, { series: filmPair.series }])]) {
    const [first] = (await get<Page<Suggestion>>(url, "review", scope)).items;
    if (first) return first.id;
  }
  throw new Error("The review list is empty");
}

/** The editors' questions, each as the nth of a run of calls. */
export function editorialCalls(url: string, subjects: Subjects[]): Record<string, (n: number) => Promise<unknown>> {
  let suggestion: string | undefined;
  return {
    find: (n) =>
      get(url, "find", n % 10 < CONDITIONS.length ? new URLSearchParams(CONDITIONS[n % 10]) : subjects[n]!.persona),
    search: (n) => get(url, "search", { ...subjects[n]!.search, limit: 20 }),
    catalogue: (n) =>
      get(url, "catalogue", { of: n % 2 === 0 ? subjects[n]!.series.series : subjects[n]!.work.document }),
    news: (n) => get(url, "news", n % 4 === 0 ? {} : { ...subjects[n]!.series, limit: NEWS_EPISODES }),
    review: (n) => get(url, "review", n % 2 === 0 ? subjects[n]!.series : {}),
    corrections: () => get(url, "corrections"),
    dismissals: () => get(url, "dismissals"),
    "corrections, a POST": (n) =>
      post(url, "corrections", { type: "persona", ...subjects[n]!.character, ...subjects[n]!.persona }),
    "review, a dismissal and its undoing": async () => {
      const id = (suggestion ??= await anySuggestion(url, subjects));
      await post(url, "review", { id, decision: "dismiss" });
      await post(url, "review", { id, decision: "restore" });
    },
  };
}
