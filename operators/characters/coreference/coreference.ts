import type { Sentence } from "../../parser/sentence.js";
import type { Passage } from "../../scripts/script.js";
import { treeOf } from "../../tuples/tree.js";
import { Conversation } from "./conversation.js";
import { findNamedPeople, type Known } from "../mentions/named-people.js";
import type { Line, Person } from "../mentions/person.js";
import { chooseAntecedent, type PronounChooser } from "./pronouns.js";
import { References } from "./references.js";
import { neighboursIn } from "../names/script-names.js";
import { Descriptions } from "../mentions/unnamed-people.js";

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
  known: Known,
  choose: PronounChooser = chooseAntecedent,
): Coreference {
  const lines: Line[] = [];
  passages.forEach((passage, position) => {
    for (const sentence of parsed[position]!) {
      lines.push({ index: lines.length, passage, tokens: treeOf(sentence), mentions: sentence.map(() => undefined) });
    }
  });
  const { roster, speakers } = findNamedPeople(lines, neighboursIn(passages), known);
  const conversation = new Conversation(passages, speakers);
  const descriptions = new Descriptions(roster, conversation);
  const references = new References(descriptions, conversation, choose);
  for (const line of lines) references.resolve(line);
  for (const { mentions } of lines) {
    for (const mention of mentions) if (mention?.person?.identity) mention.person = mention.person.identity;
  }
  return { lines, people: [...roster.people, ...descriptions.unnamed], speakers };
}
