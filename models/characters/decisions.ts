import { pronounGenders } from "../../operators/lexicon/pronouns.js";
import { resolveMentions } from "../../operators/characters/coreference/coreference.js";
import type { Mention, Person } from "../../operators/characters/mentions/person.js";
import { type Candidate, type PronounChooser } from "../../operators/characters/coreference/pronouns.js";
import type { Passage } from "../../operators/scripts/script.js";
import type { Annotated } from "./corpora.js";

/** One annotated "he" or "she": what it refers to, and what it was taken to refer to. */
export interface Decision {
  entity: string;
  isNamed: boolean;
  pronoun: Mention | undefined;
  candidates: Array<Candidate & { entity: string | undefined }>;
  /** The entity of the named person chosen, if one was. */
  chosen: string | undefined;
}

/** A person stands for the entity that most of their names have, or most of their nouns when they have no name. */
function entitiesOfPeople(mentions: Mention[], { entities }: Annotated): Map<Person, string> {
  const votes = new Map<Person, string[]>();
  for (const { person, kind, line, head } of mentions) {
    const entity = entities[line.index]![head.index];
    if (!person || !entity || kind !== (person.isNamed ? "name" : "noun")) continue;
    votes.set(person, [...(votes.get(person) ?? []), entity]);
  }
  const commonest = (all: string[]) => {
    const count = (entity: string) => all.filter((other) => other === entity).length;
    return [...new Set(all)].sort((one, other) => count(other) - count(one))[0]!;
  };
  return new Map([...votes].map(([person, all]) => [person, commonest(all)]));
}

/** Resolves a text as the engine does, from the parser's trees and with no gold mentions. */
export function decisionsIn(text: Annotated, choose: PronounChooser): Decision[] {
  const offered = new Map<Mention, Candidate[]>();
  const passage: Passage = { text: "", speaker: null, type: "narration", scene: 0, start: 0 };
  const known = { cast: [], speakers: [], credits: new Map() };
  const { lines } = resolveMentions([passage], [text.sentences], known, (pronoun, candidates) => {
    offered.set(pronoun, candidates);
    return choose(pronoun, candidates);
  });
  const mentions = lines.flatMap((line) => line.mentions.filter((mention) => mention !== undefined));
  const entityOf = entitiesOfPeople(mentions, text);
  return lines.flatMap((line) =>
    line.tokens.flatMap((token) => {
      const entity = text.entities[line.index]![token.index];
      if (!entity || !pronounGenders.has(token.lower)) return [];
      const pronoun = line.mentions[token.index];
      const candidates = (offered.get(pronoun!) ?? []).map((each) => ({
        ...each,
        entity: entityOf.get(each.person.identity ?? each.person),
      }));
      const chosen = pronoun?.person?.isNamed ? entityOf.get(pronoun.person) : undefined;
      return [{ entity, isNamed: text.named.has(entity), pronoun, candidates, chosen }];
    }),
  );
}
