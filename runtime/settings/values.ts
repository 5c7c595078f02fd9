import { z } from "zod";

// Flags and variables give strings where a config file gives typed values, so each of these takes both.

const numeric = (value: unknown) => (typeof value === "string" && value.trim() !== "" ? Number(value) : value);

export const integer = (min: number, max = 2 ** 31 - 1) => z.preprocess(numeric, z.int().min(min).max(max));

export const decimal = (min: number, max: number) => z.preprocess(numeric, z.number().min(min).max(max));

export const toggle = () => z.union([z.boolean(), z.stringbool()]).meta({ toggle: true });

export const list = <Item extends z.ZodType>(item: Item) =>
  z.preprocess(
    (value) => (typeof value === "string" ? value.split(",").map((part) => part.trim()) : value),
    z.array(item).min(1),
  );
