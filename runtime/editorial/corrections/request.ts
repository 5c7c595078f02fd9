import { z } from "zod";
import { type Correction, correctionShape } from "../../../schemas/correction.js";
import { checked } from "../../../schemas/document.js";
import { KINDS } from "../../../schemas/kinds.js";
import { oneOf } from "../lookups/nearest.js";
import { Refusal } from "../refusal.js";
import { quoted } from "../wording.js";

/** A correction as an editor writes it. It may have names and titles where a stored one has keys and ids. */
export type CorrectionRequest = {
  [Type in Correction["type"]]: Omit<Extract<Correction, { type: Type }>, "persona"> &
    (Type extends "persona" | "persona-name" ? { persona: number | string } : unknown);
}[Correction["type"]] & { undo?: boolean };

const SHAPES = new Map<string, Record<string, z.ZodType>>(
  correctionShape.options.map(({ shape }) => [shape.type.value, shape]),
);

const outlineShape = z.looseObject({
  type: z.string("expected the type of a correction"),
  undo: z.boolean().nullish(),
  persona: z.union([z.int(), z.string()], "expected a persona's id or name").nullish(),
  kinds: z.array(z.string()).nullish(),
});

const trimmed = (value: unknown): unknown =>
  Array.isArray(value) ? value.map(trimmed) : typeof value === "string" ? value.trim() : value;

/** Checks all that needs no archive. `persona` is as it was typed, and is 0 in the correction. */
export function parseRequest(input: unknown): { correction: Correction; persona: string; undo: boolean } {
  const { undo, ...outline } = checked(outlineShape, input);
  const shape = SHAPES.get(oneOf("type of correction", outline.type, [...SHAPES.keys()]))!;
  const fields = Object.keys(shape);
  // A record as `tail` prints it has a null for each field of the other types.
  const given = Object.entries(outline).filter(([, value]) => value != null);
  const stray = given.find(([name]) => !fields.includes(name));
  if (stray) throw new Refusal(`${quoted(stray[0])} is no field of ${outline.type}, which has ${fields.join(", ")}`);
  const missing = fields.find(
    (field) => !given.some(([name]) => name === field) && !shape[field]!.safeParse(undefined).success,
  );
  if (missing) throw new Refusal(`${outline.type} needs the field ${quoted(missing)}`);
  const correction = checked(correctionShape, {
    ...Object.fromEntries(given.map(([name, value]) => [name, trimmed(value)])),
    persona: 0,
    kinds: [...new Set(outline.kinds?.map((kind) => oneOf("kind", kind.trim().toLowerCase(), KINDS)))],
  });
  const coined = correction.type === "split" || correction.type === "persona-name" ? correction.name : "";
  if (/\p{Cc}/u.test(coined)) throw new Refusal(`name: ${quoted(coined)} holds a line break or a control character`);
  return { correction, persona: String(outline.persona).trim(), undo: undo ?? false };
}
