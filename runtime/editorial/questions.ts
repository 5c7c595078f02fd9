import { z } from "zod";
import { apiLimits, type Page, whole } from "../../schemas/api.js";
import { checked } from "../../schemas/document.js";
import { standingCorrectionShape } from "../../schemas/editorial/corrections.js";
import { conditionsShape, hitShape } from "../../schemas/editorial/find.js";
import { episodeNewsShape } from "../../schemas/editorial/news.js";
import { typedName } from "../../schemas/editorial/parts.js";
import { dismissalShape, suggestionShape } from "../../schemas/editorial/review.js";
import { matchShape } from "../../schemas/editorial/search.js";
import { listCorrections } from "./corrections/list.js";
import { find } from "./find/find.js";
import { news } from "./news/episodes.js";
import { listDismissals, review } from "./review/review.js";
import { search } from "./search.js";
import type { Stores } from "./stores.js";

/** A question whose answer is a list. The command, the HTTP API and the library all ask it through this. */
export interface Question<Parameters extends z.ZodObject = z.ZodObject, Item extends z.ZodObject = z.ZodObject> {
  summary: string;
  parameters: Parameters;
  item: Item;
  answer(stores: Stores, parameters: z.output<Parameters>): Promise<Page<z.output<Item>>>;
}

const question = <Parameters extends z.ZodObject, Item extends z.ZodObject>(each: Question<Parameters, Item>) => each;

/** All that comes before a page is ranked too. */
const FURTHEST_OFFSET = 100_000;

const paging = (usual: number) => ({
  limit: whole(1, apiLimits.pageSize).default(usual),
  offset: whole(0, FURTHEST_OFFSET).default(0),
});

const series = typedName.optional().describe("only this series, or this work that is in none");

export const questions = {
  find: question({
    summary: "The characters who meet every condition, best first, each with its evidence",
    parameters: conditionsShape.extend(paging(20)),
    item: hitShape,
    answer: ({ tables }, conditions) => find(tables, conditions),
  }),
  search: question({
    summary: "Series, personas, works and characters by any of their names, the largest first",
    parameters: z.strictObject({ text: typedName, ...paging(100) }),
    item: matchShape,
    answer: ({ tables }, parameters) => search(tables, parameters),
  }),
  news: question({
    summary: "Who is new, whose persona shifted and which relationships turned, by episode, latest first",
    parameters: z.strictObject({
      series: typedName.optional().describe("by default, the series whose episode arrived last"),
      document: typedName.optional().describe("begin at this episode"),
      ...paging(5),
    }),
    item: episodeNewsShape,
    answer: ({ tables }, parameters) => news(tables, parameters),
  }),
  corrections: question({
    summary: "The corrections that stand, latest first",
    parameters: z.strictObject({ series, ...paging(100) }),
    item: standingCorrectionShape,
    answer: listCorrections,
  }),
  review: question({
    summary: "Likely duplicates, doubtful characters and unsure answers among the largest parts",
    parameters: z.strictObject({ series, ...paging(20) }),
    item: suggestionShape,
    answer: review,
  }),
  dismissals: question({
    summary: "The suggestions that have been dismissed, latest first",
    parameters: z.strictObject({ series, ...paging(100) }),
    item: dismissalShape,
    answer: listDismissals,
  }),
};

export type QuestionName = keyof typeof questions;

/** Checks the parameters, which may be text as on a command line, and answers. */
export async function ask<Name extends QuestionName>(stores: Stores, name: Name, given: object) {
  const { parameters, answer }: Question = questions[name];
  return (await answer(stores, checked(parameters, given))) as Page<z.output<(typeof questions)[Name]["item"]>>;
}

export const catalogueParameters = z.strictObject({
  of: typedName.describe("a series, or a work's id, KIND:ID or title"),
  limit: whole(1, apiLimits.pageSize).default(40).describe("how many of the largest parts to list"),
});
