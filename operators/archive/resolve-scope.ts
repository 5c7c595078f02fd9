import type { Correction } from "../../schemas/correction.js";
import { keyOf } from "../../schemas/keys.js";
import type { Cast, Extraction } from "../../schemas/records.js";
import { placesOf, textOrder } from "../../schemas/story-order.js";
import { CharacterResolver, type DocumentNames } from "../characters/series/resolve-characters.js";
import { type Part, resolveDocument, type ResolvedDocument, type ResolvedScope } from "./resolved-scope.js";
import type { DocumentMetadata, StoredDocument } from "./stored-document.js";

export interface ScopeContents extends Omit<ResolvedScope, "documents"> {
  /** The ids that an editor joined to the series, in the editor's order. */
  joined: readonly string[];
}

/** A document of the scope, with what was last made of it. */
interface Member {
  stored: StoredDocument;
  /** What a summary that retells it, or the script that it retells, would have in common with it. */
  labels?: string[];
  place: string;
  work: string;
  names?: DocumentNames;
  resolved?: ResolvedDocument;
}

/** A series that an editor made has the editor's order. Works that join one with episodes of its own go by their dates. */
function placesIn(documents: StoredDocument[], { joined, series }: ScopeContents): string[] {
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

function labelsOf(member: Member): string[] {
  const { document, series, season, episode } = member.stored.metadata;
  return (member.labels ??=
    episode === null ? [keyOf(document)] : [keyOf(document), keyOf(series ?? "", season ?? "", episode)]);
}

/** A summary retells the script that has its id, or else the one that has its number. */
function scriptsRetold(members: readonly Member[]): Map<Member, Member> {
  const retold = new Map<Member, Member>();
  const summaries = members.filter(({ stored }) => stored.metadata.kind === "summary");
  if (summaries.length === 0 || summaries.length === members.length) return retold;
  const byLabel = new Map<string, Member>();
  for (const script of members.filter(({ stored }) => stored.metadata.kind === "script")) {
    for (const label of labelsOf(script)) {
      if (script.stored.key > (byLabel.get(label)?.stored.key ?? "")) byLabel.set(label, script);
    }
  }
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
  const firstPart = (matches: (part: Part) => boolean) =>
    documents.find(({ parts }) => parts.some(matches))?.parts.find(matches);
  const keyFor = (name: string) =>
    (
      firstPart(({ character }) => character.name === name) ??
      firstPart(({ names, character }) => names.includes(name) || character.aliases.includes(name))
    )?.character.name ?? name;
  return corrections.map((correction) => {
    if (correction.type === "persona") return { ...correction, character: keyFor(correction.character) };
    if (correction.type !== "relationship") return correction;
    return { ...correction, subject: keyFor(correction.subject), object: keyFor(correction.object) };
  });
}

/**
 * Puts a scope's documents in story order and says who is who in them. The order of arrival does not matter. When it
 * is asked again, a document in which nothing has changed is the same object as before.
 */
export class ScopeResolver {
  /** In story order but for those added since, which makes sorting cheap. */
  private members: Member[] = [];
  private readonly characters = new CharacterResolver();

  constructor(private readonly read: (key: string) => Extraction) {}

  get documents(): StoredDocument[] {
    return this.members.map(({ stored }) => stored);
  }

  add(stored: StoredDocument): void {
    this.members.push({ stored, place: stored.place, work: stored.metadata.document });
  }

  remove(key: string): void {
    this.members = this.members.filter(({ stored }) => stored.key !== key);
  }

  resolve(contents: ScopeContents): ResolvedScope {
    const { scope, series, cast, corrections } = contents;
    this.putInOrder(contents);
    const names = this.members.map((member) => {
      const { stored, work, names: known } = member;
      return known?.work === work && known.series === series
        ? known
        : (member.names = { ...stored.names, series, work });
    });
    const joined = new Set(contents.joined);
    const documents = this.characters.resolve(names, cast, corrections).map((characters, position) => {
      const member = this.members[position]!;
      const { stored, place, work, resolved: known } = member;
      const isJoined = joined.has(stored.metadata.document);
      if (known?.characters === characters && known.place === place && known.corrections.length > 0 === isJoined)
        return known;
      const standing = { scope, series, place, work, corrections: isJoined ? ["series"] : [] };
      return (member.resolved = resolveDocument(stored, standing, characters, () => this.read(stored.key)));
    });
    return { scope, series, documents, cast, corrections: withTodaysKeys(corrections, documents) };
  }

  private putInOrder(contents: ScopeContents): void {
    const { members } = this;
    placesIn(this.documents, contents).forEach((place, index) => {
      const member = members[index]!;
      member.place = place;
      member.work = member.stored.metadata.document;
    });
    for (const [summary, { place, work }] of scriptsRetold(members)) Object.assign(summary, { place, work });
    members.sort((one, other) => textOrder(one.place, other.place) || textOrder(one.stored.key, other.stored.key));
  }
}

/** One cast from several, in which the first entry for a name stands. */
export function joinCasts(scope: string, casts: readonly Cast[]): Cast | null {
  if (casts.length <= 1) return casts[0] ?? null;
  const members = casts.flatMap((cast) => cast.members);
  const firsts = new Map(members.toReversed().map((member) => [member.name, member]));
  return { series: scope, members: members.filter((member) => firsts.get(member.name) === member) };
}
