import { z } from "zod";
import { kind, named } from "./parts.js";

const dated = { scope: z.string(), kind, document: z.string(), sentence: z.string() };

export const newsEventShape = z.discriminatedUnion("type", [
  z.object({ type: z.literal("new-character"), ...dated, ...named, personaName: z.string().nullable() }),
  z.object({
    type: z.literal("persona-shift"),
    ...dated,
    ...named,
    from: z.int(),
    to: z.int(),
    fromName: z.string(),
    toName: z.string(),
  }),
  z.object({
    type: z.literal("turning-point"),
    ...dated,
    subject: z.string(),
    object: z.string(),
    subjectName: z.string(),
    objectName: z.string(),
    from: z.string().describe("what the subject was to the object"),
    to: z.string(),
    warmthBefore: z.number(),
    warmthAfter: z.number(),
  }),
]);

export type NewsEvent = z.output<typeof newsEventShape>;

export const episodeNewsShape = z.object({
  series: z.string(),
  kind,
  document: z.string(),
  work: z.string().describe("what to call the episode, such as S2E4"),
  summary: z.string().describe("the events in a few sentences"),
  events: z.array(newsEventShape),
});

export type EpisodeNews = z.output<typeof episodeNewsShape>;
