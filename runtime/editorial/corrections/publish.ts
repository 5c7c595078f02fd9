import pLimit from "p-limit";
import type { Correction } from "../../../schemas/correction.js";
import type { Receipt } from "../../../schemas/editorial/corrections.js";
import { InputError } from "../../../schemas/errors.js";
import { correctionKey } from "../../../schemas/keys.js";
import type { CorrectionRecord } from "../../../schemas/records.js";
import { topics } from "../../../schemas/topics.js";
import { nearest, theNearestAre } from "../lookups/nearest.js";
import { Refusal } from "../refusal.js";
import type { Stores } from "../stores.js";
import { parseRequest } from "./request.js";
import { Resolver } from "./resolver.js";
import { loadSentences } from "./sentences.js";
import { scopesHeldIn, standingCorrections } from "./standing.js";

/** `place` is what to call it in a refusal, such as "line 3". */
export interface PlacedRequest {
  request: unknown;
  place?: string;
}

const REFUSALS_LISTED = 10;

const documentsOf = (correction?: Correction) => (correction && "documents" in correction ? correction.documents : []);

/** The standing corrections, as a list of requests changes them. */
class Draft {
  readonly changed = new Set<string>();
  private readonly resolver: Resolver;

  constructor(
    private readonly stores: Stores,
    readonly standing: Map<string, Correction>,
  ) {
    this.resolver = new Resolver(stores, standing);
  }

  async apply(request: unknown): Promise<Omit<Receipt, "sentence">> {
    const { correction: given, persona, undo } = parseRequest(request);
    // What a standing correction names may be gone, and it must still be possible to undo it.
    const isAsStored = undo && given.type !== "persona-name" && this.holds(given);
    const correction = isAsStored ? given : await this.resolver.resolve(given, persona, undo);
    return { correction: undo ? await this.undo(correction) : this.add(correction), undo };
  }

  private holds(correction: Correction): boolean {
    const stored = this.standing.get(correctionKey(correction));
    return stored !== undefined && documentsOf(correction).every((id) => documentsOf(stored).includes(id));
  }

  private set(key: string, correction?: Correction): void {
    if (correction) this.standing.set(key, correction);
    else this.standing.delete(key);
    this.changed.add(key);
  }

  /** One with a list of documents adds to the list, and takes them from any rival's. */
  private add(correction: Correction): Correction {
    const key = correctionKey(correction);
    if (!("documents" in correction)) {
      this.set(key, correction);
      return correction;
    }
    const isRival = (other: Correction) =>
      correction.type === "series"
        ? other.type === "series"
        : other.type === "split" && other.scope === correction.scope && other.character === correction.character;
    const documents = [...new Set([...documentsOf(this.standing.get(key)), ...correction.documents])];
    for (const [otherKey, other] of this.standing) if (isRival(other)) this.withdraw(otherKey, correction.documents);
    this.set(key, { ...correction, documents });
    return correction;
  }

  private withdraw(key: string, ids: string[]): void {
    const stored = this.standing.get(key)!;
    const documents = documentsOf(stored).filter((id) => !ids.includes(id));
    if (documents.length === 0) this.set(key);
    else if (documents.length < documentsOf(stored).length) this.set(key, { ...stored, documents } as Correction);
  }

  /** It may have been made on a work before that joined a series. */
  private async asStanding(given: Correction): Promise<Correction> {
    if (!("scope" in given) || this.holds(given)) return given;
    const scopes = await scopesHeldIn(this.stores.tables, given.scope, this.standing.values());
    return scopes.map((scope) => ({ ...given, scope })).find((each) => this.holds(each)) ?? given;
  }

  private async undo(given: Correction): Promise<Correction> {
    const correction = await this.asStanding(given);
    if (!this.holds(correction)) {
      const words = (each: Correction) => Object.values(each).flat().join(" ");
      const ofType = [...this.standing.values()].filter(({ type }) => type === correction.type);
      const others = nearest(words(correction), ofType, (each) => [words(each)]);
      const sentenceOf = await loadSentences(this.stores.tables, others);
      throw new Refusal(`there is no such correction to undo.${theNearestAre(others.map(sentenceOf))}`);
    }
    const key = correctionKey(correction);
    const stored = this.standing.get(key)!;
    this.withdraw(key, documentsOf(correction));
    return "documents" in correction ? correction : stored;
  }
}

async function publish(stores: Stores, requests: readonly PlacedRequest[]): Promise<Receipt[]> {
  const stored = await standingCorrections(stores.log);
  const draft = new Draft(stores, new Map(Array.from(stored, ([key, { value }]) => [key, value])));
  const applied: Array<Omit<Receipt, "sentence">> = [];
  const refusals: string[] = [];
  for (const { request, place } of requests) {
    try {
      applied.push(await draft.apply(request));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (refusals.push(place ? `${place}: ${error.message}` : error.message) === REFUSALS_LISTED) break;
    }
  }
  if (refusals.length > 0)
    throw new Refusal([...refusals, ...(requests.length > 1 ? ["Nothing was published."] : [])].join("\n"));
  const sentenceOf = await loadSentences(
    stores.tables,
    applied.map(({ correction }) => correction),
  );
  await stores.log.append(
    Array.from(draft.changed, (key) => {
      const correction = draft.standing.get(key);
      return correction
        ? { ...topics.corrections.message(correction as CorrectionRecord), key }
        : topics.corrections.tombstone(key);
    }),
  );
  return applied.map((each) => ({ ...each, sentence: sentenceOf(each.correction) }));
}

// Adding to a series reads its list and writes it back.
const oneAtATime = pLimit(1);

/** Publishes all of the corrections, or none if any is refused. They are durable when it resolves. */
export const correct = (stores: Stores, requests: readonly PlacedRequest[]): Promise<Receipt[]> =>
  oneAtATime(publish, stores, requests);

/** One request, or a list of them by their numbers. */
export const placed = (given: unknown): PlacedRequest[] =>
  Array.isArray(given)
    ? given.map((request, index) => ({ request, place: `item ${index + 1}` }))
    : [{ request: given }];
