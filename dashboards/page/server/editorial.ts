import type { Correction } from "../../../schemas/correction.js";
import type { Receipt, StandingCorrection } from "../../../schemas/editorial/corrections.js";
import type { Conditions, Hit } from "../../../schemas/editorial/find.js";
import type { EpisodeNews } from "../../../schemas/editorial/news.js";
import type { Decision, ListedDismissal, Suggestion } from "../../../schemas/editorial/review.js";
import type { Match } from "../../../schemas/editorial/search.js";
import { sourceAt } from "./queries.js";
import { request, requestText } from "./request.js";

export const hits = (conditions: Conditions) => sourceAt<Hit>("find", conditions);

export const matches = (text: string) => sourceAt<Match>("search", { text });

export const news = (series: string, document?: string) => sourceAt<EpisodeNews>("news", { series, document });

export const suggestions = (series?: string) => sourceAt<Suggestion>("review", { series });

export const dismissals = (series?: string) => sourceAt<ListedDismissal>("dismissals", { series });

export const corrections = (series?: string) => sourceAt<StandingCorrection>("corrections", { series });

export const catalogueRecord = (of: string, format: string, limit?: number) =>
  requestText("catalogue", { of, format, limit });

export const correct = async (body: Correction & { undo?: true }): Promise<Receipt> =>
  (await request<{ items: Receipt[] }>("corrections", {}, { body })).items[0]!;

export const decide = (body: Decision) => request<{ sentence: string }>("review", {}, { body });
