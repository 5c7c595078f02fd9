import type { Correction } from "../../schemas/correction.js";
import { keyOf } from "../../schemas/keys.js";
import type { Cast, Extraction } from "../../schemas/records.js";
import { placesOf, textOrder } from "../../schemas/story-order.js";
import { resolveCharacters } from "../characters/series/resolve-characters.js";
import { resolveDocument, type ResolvedDocument, type ResolvedScope } from "./resolved-scope.js";
import type { DocumentMetadata, StoredDocument } from "./stored-document.js";

export interface ScopeContents extends Omit<ResolvedScope, "documents"> {
  documents: StoredDocument[];
  /** The ids that an editor joined to the series, in the editor's order. */
  joined: readonly string[];
  read(key: string): Extraction;
}

/** A series that an editor made has the editor's order. Works that join one with episodes of its own go by their dates. */
function placesIn({ documents, joined, series }: ScopeContents): string[] {
  const given = documents.map(({ metadata }) => metadata);
  if (joined.length === 0)
    return placesOf(
      given,
      documents.map(({ place }) => place),
    );
  const isJoined = ({ document }: DocumentMetadata) => joined.includes(document);
  if (given.every(isJoined)) {
    return placesOf(given.map((each) => ({ ...each, season: null, episode: joined.indexOf(each.document) + 1 })));
  }
  // The numbers that a work had in another series mean nothing in this one.
  return placesOf(given.map((each) => (each.series === series ? each : { ...each, season: null, episode: null })));
}

/** A summary retells the script that has its id, or else the one that has its number. */
function scriptsRetold(documents: readonly StoredDocument[]): Map<StoredDocument, StoredDocument> {
  const labelsOf = ({ metadata: { document, series, season, episode } }: StoredDocument) =>
    episode === null ? [keyOf(document)] : [keyOf(document), keyOf(series ?? "", season ?? "", episode)];
  const retold = new Map<StoredDocument, StoredDocument>();
  const summaries = documents.filter(({ metadata }) => metadata.kind === "summary");
  if (summaries.length === 0 || summaries.length === documents.length) return retold;
  const scripts = documents
    .filter(({ metadata }) => metadata.kind === "script")
    .sort((one, other) => textOrder(one.key, other.key));
  const byLabel = new Map(scripts.flatMap((script) => labelsOf(script).map((label) => [label, script])));
  for (const summary of summaries) {
    const script = labelsOf(summary)
      .map((label) => byLabel.get(label))
      .find(Boolean);
    if (script) retold.set(summary, script);
  }
  return retold;
}

/** A key changes when a cast, a merge or a script arrives, and an editor's word must still find its character. */
function withTodaysKeys(corrections: Correction[], documents: ResolvedDocument[]): Correction[] {
  if (corrections.length === 0) return corrections;
  const parts = documents.flatMap((document) => document.parts);
  const keyFor = (name: string) =>
    (
      parts.find(({ character }) => character.name === name) ??
      parts.find(({ names, character }) => names.includes(name) || character.aliases.includes(name))
    )?.character.name ?? name;
  return corrections.map((correction) => {
    if (correction.type === "persona") return { ...correction, character: keyFor(correction.character) };
    if (correction.type !== "relationship") return correction;
    return { ...correction, subject: keyFor(correction.subject), object: keyFor(correction.object) };
  });
}

/** Puts a scope's documents in story order and says who is who in them. The order of arrival does not matter. */
export function resolveScope(contents: ScopeContents): ResolvedScope {
  const { scope, series, cast, joined } = contents;
  const places = placesIn(contents);
  const retold = scriptsRetold(contents.documents);
  const placeOf = new Map(contents.documents.map((stored, index) => [stored, places[index]!]));
  const story = contents.documents
    .map((stored) => {
      const work = retold.get(stored) ?? stored;
      return { stored, place: placeOf.get(work)!, work: work.metadata.document };
    })
    .sort((one, other) => textOrder(one.place, other.place) || textOrder(one.stored.key, other.stored.key));
  const names = story.map(({ stored, work }) => ({ ...stored.names, series, work }));
  const characters = resolveCharacters(names, cast, contents.corrections);
  const documents = story.map(({ stored, place, work }) => {
    const corrections = joined.includes(stored.metadata.document) ? ["series"] : [];
    return resolveDocument(stored, { scope, series, place, work, corrections }, characters.get(stored.key)!, () =>
      contents.read(stored.key),
    );
  });
  return { scope, series, documents, cast, corrections: withTodaysKeys(contents.corrections, documents) };
}

/** One cast from several, in which the first entry for a name stands. */
export function joinCasts(scope: string, casts: readonly Cast[]): Cast | null {
  if (casts.length <= 1) return casts[0] ?? null;
  const members = casts.flatMap((cast) => cast.members);
  const firsts = new Map(members.toReversed().map((member) => [member.name, member]));
  return { series: scope, members: members.filter((member) => firsts.get(member.name) === member) };
}
