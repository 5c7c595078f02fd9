import type { Sentence } from "../../parser/sentence.js";
import type { Passage } from "../../scripts/script.js";
import { Conversation } from "./conversation.js";
import { findNamedPeople, type KnownNames } from "../mentions/named-people.js";
import { type Line, linesOf, type Person } from "../mentions/person.js";
import { chooseAntecedent, type PronounChooser } from "./pronouns.js";
import { AnaphoraResolver } from "./anaphora.js";
import { adjacentSpeakersIn } from "../mentions/script-names.js";
import { NominalResolver } from "./nominals.js";

export interface Coreference {
  lines: Line[];
  people: Person[];
  /** By label. */
  speakers: ReadonlyMap<string, Person>;
}

/** Finds a document's people and every mention of them. `parsed` holds the sentences of each passage. */
export function resolveMentions(
  passages: Passage[],
  parsed: Sentence[][],
  known: KnownNames,
  choose: PronounChooser = chooseAntecedent,
): Coreference {
  const lines = linesOf(passages, parsed);
  const { personIndex, speakers } = findNamedPeople(lines, adjacentSpeakersIn(passages), known);
  const conversation = new Conversation(passages, speakers);
  const nominals = new NominalResolver(personIndex, conversation);
  const anaphora = new AnaphoraResolver(nominals, conversation, choose);
  for (const line of lines) anaphora.resolve(line);
  for (const { mentions } of lines) {
    for (const mention of mentions) if (mention?.person?.identity) mention.person = mention.person.identity;
  }
  return { lines, people: [...personIndex.people, ...nominals.unnamed], speakers };
}
