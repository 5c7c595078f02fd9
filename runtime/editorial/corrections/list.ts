import type { Page } from "../../../schemas/api.js";
import type { StandingCorrection } from "../../../schemas/editorial/corrections.js";
import { scopeNamed, seriesAmong } from "../lookups/works.js";
import { pageOf, type Paging } from "../paging.js";
import type { Stores } from "../stores.js";
import { loadSentences } from "./sentences.js";
import { latestFirst, scopeOfCorrection, scopesHeldIn, standingCorrections } from "./standing.js";

/** The standing corrections, of the archive or of one scope, latest first. */
export async function listCorrections(
  { log, tables }: Stores,
  { series, ...paging }: { series?: string } & Paging,
): Promise<Page<StandingCorrection>> {
  const all = latestFirst(await standingCorrections(log));
  const scopes = all.flatMap(({ value }) => scopeOfCorrection(value) ?? []);
  const scope = series && (seriesAmong(series, scopes) ?? (await scopeNamed(tables, series)));
  const held =
    scope &&
    (await scopesHeldIn(
      tables,
      scope,
      all.map(({ value }) => value),
    ));
  const { items, next } = pageOf(
    all.filter(({ value }) => !held || held.includes(scopeOfCorrection(value)!)),
    paging,
  );
  const sentenceOf = await loadSentences(
    tables,
    items.map(({ value }) => value),
  );
  return { items: items.map(({ value, time }) => ({ correction: value, sentence: sentenceOf(value), time })), next };
}
