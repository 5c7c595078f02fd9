import type { Assignment, Extraction } from "../../schemas/records.js";
import { scopeOf } from "../../schemas/keys.js";
import { type Message, type Topic, topics } from "../../schemas/topics.js";
import { record } from "./records.js";

export const message = <Value>(topic: Topic<Value>, fields: object): Message => topic.message(record(topic, fields));

export const work = (document: string, fields: Partial<Record<keyof Extraction, unknown>> = {}): Message =>
  message(topics.extractions, { document, kind: "script", revision: "r1", ...fields });

export function assignment(document: string, character: string, fields: Partial<Assignment> = {}): Message {
  const { kind = "script", series = null } = fields;
  const place = { document, kind, series, scope: scopeOf({ document, kind, series }), revision: "r1" };
  const score = { persona: 0, probability: 0.8, tuples: 5, modelVersion: 1 };
  return message(topics.assignments, { ...place, character, seriesCharacter: character, ...score, ...fields });
}
