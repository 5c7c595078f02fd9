import { z } from "zod";
import { corrected, kind, named, quotationShape, withPersona } from "./parts.js";

export const CATALOGUE_FORMATS = ["json", "jsonld", "text"] as const;

const relationshipShape = z.object({
  ...named,
  kinds: z
    .array(z.object({ kind: z.string(), probability: z.number(), quotation: quotationShape.nullable() }))
    .describe("what the listed character is to this one. Only the probable kinds"),
  corrections: corrected,
});

const catalogueCharacterShape = z.object({
  ...named,
  aliases: z.array(z.string()),
  gender: z.string().nullable(),
  appearances: z.int(),
  ...withPersona,
  traits: z.record(z.string(), z.number()),
  corrections: corrected,
  relationships: z.array(relationshipShape),
});

export const catalogueRecordShape = z.object({
  type: z.enum(["series", "work"]),
  title: z.string(),
  scope: z.string(),
  id: z.string().nullable().describe("a work's id"),
  kinds: z.array(kind).describe("the kinds of document that it was read from"),
  series: z.string().nullable(),
  season: z.int().nullable(),
  episode: z.int().nullable(),
  released: z.string().nullable().describe("for a series, its first date"),
  genres: z.array(z.string()),
  works: z.int(),
  characters: z.array(catalogueCharacterShape).describe("the largest parts first"),
  otherCharacters: z.int().describe("how many smaller parts are left out"),
});

export type CatalogueRecord = z.output<typeof catalogueRecordShape>;

export type CatalogueCharacter = z.output<typeof catalogueCharacterShape>;
