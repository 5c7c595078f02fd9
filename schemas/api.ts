import { z } from "zod";
import { limits } from "./limits.js";

export const apiLimits = {
  pageSize: 5000,
  /** Room for the largest document with its text escaped or in base64. */
  bodyBytes: 16 << 20,
  waitingScores: 8,
  eventStreams: 256,
};

/** A whole number in a query string. */
export const whole = (min: number, max = 2 ** 31 - 1) =>
  z.preprocess(
    (text) => (/^-?\d+$/.test(String(text)) ? Number(text) : text),
    z.int(`expected a whole number from ${min} to ${max}`).min(min).max(max),
  );

export const paging = {
  limit: whole(1, apiLimits.pageSize).default(100),
  offset: whole(0).default(0),
};

export interface Page<Item> {
  items: Item[];
  /** The `offset` of the next page, or null after the last. */
  next: number | null;
}

export const failureShape = z.object({ error: z.string() });

export const submissionShape = z.object({ kind: z.enum(["script", "summary"]), id: z.string(), revision: z.string() });

export const scoreRequestShape = z.object({
  text: z
    .string()
    .min(1, "it is empty")
    .max(limits.scoredCharacters, `it is over the limit of ${limits.scoredCharacters} characters`),
  kind: submissionShape.shape.kind.optional().describe("found from the text by default, as `ingest` does"),
});

export const scoreShape = z.object({
  modelVersion: z.int(),
  kind: submissionShape.shape.kind.describe("what the text was read as"),
  characters: z.array(
    z.object({
      character: z.string(),
      displayName: z.string(),
      present: z.boolean().describe("false for someone who is only talked about"),
      turns: z.int().describe("how often they speak"),
      persona: z.int().nullable(),
      probability: z.number(),
      traits: z.record(z.string(), z.number()),
      tuples: z.array(z.object({ role: z.enum(["agent", "patient", "attribute"]), word: z.string() })),
    }),
  ),
});

export type Score = z.output<typeof scoreShape>;

export const changesShape = z.object({
  archive: z.string().describe("changes whenever anything but a metric or a role's status reaches the tables"),
  everything: z.string().describe("changes whenever anything reaches the tables"),
});

export type Changes = z.output<typeof changesShape>;

export const backlogShape = z.array(
  z.object({
    role: z.string(),
    lag: z.int().describe("offsets of input that it has still to read"),
    since: z.iso.datetime().nullable().describe("when the next of them arrived"),
  }),
);

export type Backlog = z.output<typeof backlogShape>;

export const EVENT_TOPICS = [
  "persona-assignments",
  "persona-characters",
  "persona-profiles",
  "relation-embeddings",
  "relation-archetypes",
] as const;

export type EventTopic = (typeof EVENT_TOPICS)[number];
