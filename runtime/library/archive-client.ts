import type { z } from "zod";
import type { Page } from "../../schemas/api.js";
import { checked } from "../../schemas/document.js";
import type { CatalogueRecord } from "../../schemas/editorial/catalogue-record.js";
import type { Receipt } from "../../schemas/editorial/corrections.js";
import type { Conditions } from "../../schemas/editorial/find.js";
import { type Decision, decisionShape } from "../../schemas/editorial/review.js";
import { catalogueRecord } from "../editorial/catalogue/record.js";
import { correct, placed } from "../editorial/corrections/publish.js";
import type { CorrectionRequest } from "../editorial/corrections/request.js";
import type { Paging } from "../editorial/paging.js";
import { ask, catalogueParameters, type QuestionName, type questions } from "../editorial/questions.js";
import { decide } from "../editorial/review/review.js";
import { similarCharacters, type SimilarOptions, similarPairs } from "../editorial/similar.js";
import { usingStores } from "../editorial/stores.js";
import type { analyticsSettings } from "../settings/analytics.js";
import { loadSettings } from "../settings/load.js";
import type { Settings } from "../settings/schema.js";
import type { SubscriberSettings } from "./subscriber.js";

export type ArchiveSettings = SubscriberSettings & Partial<Pick<Settings, keyof typeof analyticsSettings>>;

type Answer<Name extends QuestionName> = Promise<Page<z.output<(typeof questions)[Name]["item"]>>>;

type OfSeries = { series?: string } & Partial<Paging>;

/** Asks and corrects an archive, as the commands do. It holds nothing open between calls. */
export class ArchiveClient {
  private readonly settings: Settings;

  /** Whatever is left out comes from the `DRAMATIS_*` variables, as for the command. */
  constructor(settings: ArchiveSettings = {}) {
    this.settings = loadSettings(settings);
  }

  search(text: string, paging: Partial<Paging> = {}): Answer<"search"> {
    return usingStores(this.settings, (stores) => ask(stores, "search", { text, ...paging }));
  }

  find(conditions: Conditions & Partial<Paging>): Answer<"find"> {
    return usingStores(this.settings, (stores) => ask(stores, "find", conditions));
  }

  similarCharacters(name: string, options: SimilarOptions = {}): ReturnType<typeof similarCharacters> {
    return usingStores(this.settings, ({ tables }) => similarCharacters(tables, name, options));
  }

  similarPairs(names: [string, string], options: SimilarOptions = {}): ReturnType<typeof similarPairs> {
    return usingStores(this.settings, ({ tables }) => similarPairs(tables, names, options));
  }

  catalogue(of: string, options: { limit?: number } = {}): Promise<CatalogueRecord> {
    return usingStores(this.settings, ({ tables }) =>
      catalogueRecord(tables, checked(catalogueParameters, { of, ...options })),
    );
  }

  news(options: OfSeries & { document?: string } = {}): Answer<"news"> {
    return usingStores(this.settings, (stores) => ask(stores, "news", options));
  }

  /** Publishes all of them, or none if any is refused. */
  correct(corrections: CorrectionRequest | CorrectionRequest[]): Promise<Receipt[]> {
    return usingStores(this.settings, (stores) => correct(stores, placed(corrections)), { writes: true });
  }

  corrections(options: OfSeries = {}): Answer<"corrections"> {
    return usingStores(this.settings, (stores) => ask(stores, "corrections", options));
  }

  review(options: OfSeries = {}): Answer<"review"> {
    return usingStores(this.settings, (stores) => ask(stores, "review", options));
  }

  decide(id: string, decision: Decision["decision"]): Promise<string> {
    return usingStores(this.settings, (stores) => decide(stores, checked(decisionShape, { id, decision })), {
      writes: true,
    });
  }

  dismissals(options: OfSeries = {}): Answer<"dismissals"> {
    return usingStores(this.settings, (stores) => ask(stores, "dismissals", options));
  }
}
