import { z } from "zod";
import { checked, decodeInput, idShape, nameShape } from "./document.js";
import { KINDS } from "./kinds.js";
import { topics } from "./topics.js";

const persona = z.int32().min(0);
const documents = z.array(idShape).min(1);
/** A scope and a walk-on's key each hold a document's id, which may be longer than a name. */
const key = z.string().min(1);
const character = { scope: key, character: key };
/** What a character was called, for listing and undoing a correction that leaves no record of them. */
const formerName = z.preprocess((name) => name ?? undefined, key.optional()).optional();

export const correctionShape = z.discriminatedUnion("type", [
  z.object({ type: z.literal("persona-name"), persona, name: nameShape }),
  z.object({ type: z.literal("persona"), ...character, persona }),
  z.object({ type: z.literal("relationship"), scope: key, subject: key, object: key, kinds: z.array(z.enum(KINDS)) }),
  z.object({ type: z.literal("merge"), ...character, into: key, name: formerName }),
  z.object({ type: z.literal("split"), ...character, documents, name: nameShape }),
  z.object({ type: z.literal("hide"), ...character, name: formerName }),
  z.object({ type: z.literal("series"), series: nameShape, documents }),
]);

export type Correction = z.infer<typeof correctionShape>;

export type CorrectionOf<Type extends Correction["type"]> = Extract<Correction, { type: Type }>;

export const toCorrection = (input: unknown): Correction => checked(correctionShape, input);

export const decodeCorrection = (bytes: Uint8Array): Correction => toCorrection(decodeInput(topics.corrections, bytes));
