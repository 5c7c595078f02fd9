import { hash } from "node:crypto";
import { groupBy } from "../../../operators/lists.js";
import type { Page } from "../../../schemas/api.js";
import {
  type Decision,
  type ListedDismissal,
  type Suggestion,
  suggestionShape,
} from "../../../schemas/editorial/review.js";
import { correctionKey, keyOf } from "../../../schemas/keys.js";
import { topics } from "../../../schemas/topics.js";
import { select, sql } from "../../analytics/sql.js";
import { correct } from "../corrections/publish.js";
import { latestFirst, standingCorrections, standingIn } from "../corrections/standing.js";
import { PersonaNames } from "../lookups/personas.js";
import { Labels, scopeNamed } from "../lookups/works.js";
import { pageOf, type Paging } from "../paging.js";
import { NotFound } from "../refusal.js";
import type { Stores } from "../stores.js";
import { quoted } from "../wording.js";
import { type Doubt, doubtsOf } from "./doubts.js";
import { largestScopes, partsOfScopes } from "./scope-parts.js";

type OfScope = { series?: string } & Paging;

/** A review of the whole archive is of this many of its series and works. */
const SCOPES_REVIEWED = 30;
const SCOPE_DIGITS = 4;

const standingDismissals = ({ log }: Stores) => standingIn(log, "dismissals", topics.dismissals.codec.decode);

/**
 * It begins with its scope's hash, by which it is found again. It leaves out the model's guess and the order of the
 * characters, so that a dismissal holds when those change.
 */
function idOf({ type, about }: Doubt): string {
  const { scope } = about[0]!;
  const subject = keyOf(scope, type, ...about.map(({ character }) => character).sort());
  return hash("sha1", scope).slice(0, SCOPE_DIGITS) + hash("sha1", subject).slice(0, 8);
}

/** The weightiest of each type, then the next of each, so that no type fills the first page. */
function inTurns(doubts: Doubt[]): Doubt[] {
  const byType = groupBy(
    doubts.toSorted((one, other) => other.weight - one.weight),
    ({ type }) => type,
  );
  const ranked = suggestionShape.shape.type.options.flatMap((type) =>
    (byType.get(type) ?? []).map((doubt, rank) => ({ doubt, rank })),
  );
  return ranked.sort((one, other) => one.rank - other.rank).map(({ doubt }) => doubt);
}

/** Those that no editor has answered. */
async function openSuggestions(stores: Stores, scopes: string[]): Promise<Suggestion[]> {
  const [parts, personas, labels, corrections, dismissals] = await Promise.all([
    partsOfScopes(stores.tables, scopes),
    PersonaNames.load(stores.tables),
    Labels.load(stores.tables, scopes),
    standingCorrections(stores.log),
    standingDismissals(stores),
  ]);
  const isCorrected = (type: string, { scope, character }: Doubt["about"][number]) =>
    corrections.has(correctionKey({ type, scope, character }));
  const splitOff = new Set(
    [...corrections.values()].flatMap(({ value }) => (value.type === "split" ? keyOf(value.scope, value.name) : [])),
  );
  const isAnswered = (doubt: Doubt) =>
    dismissals.has(idOf(doubt)) ||
    corrections.has(correctionKey(doubt.correction)) ||
    doubt.about.some((part) => isCorrected("hide", part) || isCorrected("merge", part)) ||
    (doubt.type === "duplicate" && doubt.about.some(({ scope, character }) => splitOff.has(keyOf(scope, character))));
  const open = parts.flatMap((scope) => doubtsOf(scope, personas)).filter((doubt) => !isAnswered(doubt));
  return inTurns(open).map((doubt) => {
    const { type, about, question, reason, correction } = doubt;
    const { scope } = about[0]!;
    const characters = about.map(({ character, displayName }) => ({ character, name: displayName }));
    return {
      id: idOf(doubt),
      type,
      scope,
      scopeTitle: labels.scope(scope),
      characters,
      question,
      reason,
      correction,
    };
  });
}

export async function review(stores: Stores, { series, ...paging }: OfScope): Promise<Page<Suggestion>> {
  const { tables } = stores;
  const scopes =
    series === undefined ? await largestScopes(tables, SCOPES_REVIEWED) : [await scopeNamed(tables, series)];
  return pageOf(await openSuggestions(stores, scopes), paging);
}

export async function listDismissals(stores: Stores, { series, ...paging }: OfScope): Promise<Page<ListedDismissal>> {
  const wanted = series && (await scopeNamed(stores.tables, series));
  const all = latestFirst(await standingDismissals(stores));
  const listed = all.map(({ value: { suggestion, scope, question }, time }) => ({
    id: suggestion,
    scope,
    question,
    time,
  }));
  return pageOf(
    listed.filter(({ scope }) => !wanted || scope === wanted),
    paging,
  );
}

async function suggestionWithId(stores: Stores, id: string): Promise<Suggestion> {
  const rows = await select<{ scope: string }>(
    stores.tables,
    sql`SELECT DISTINCT scope FROM headings WHERE startsWith(lower(hex(SHA1(scope))), ${id.slice(0, SCOPE_DIGITS).padEnd(SCOPE_DIGITS)})`,
  );
  const found = (
    await openSuggestions(
      stores,
      rows.map(({ scope }) => scope),
    )
  ).find((each) => each.id === id);
  if (found) return found;
  throw new NotFound(
    `the review list has no suggestion ${quoted(id)}. It may have been answered, or the model may now be sure.`,
  );
}

/** Gives a sentence that says what was done. */
export async function decide(stores: Stores, { id, decision }: Decision): Promise<string> {
  if (decision === "restore") {
    const dismissal = (await standingDismissals(stores)).get(id);
    if (!dismissal) throw new NotFound(`no suggestion ${quoted(id)} has been dismissed`);
    await stores.log.append([topics.dismissals.tombstone(id)]);
    return `Restored: ${dismissal.value.question}`;
  }
  const { scope, question, correction } = await suggestionWithId(stores, id);
  if (decision === "accept") return (await correct(stores, [{ request: correction }]))[0]!.sentence;
  await stores.log.append([topics.dismissals.message({ suggestion: id, scope, question })]);
  return `Dismissed: ${question}`;
}
