import type { z } from "zod";
import { genderOf } from "../../../operators/lexicon/word-lists.js";
import { lemmaOf } from "../../../operators/parser/lemmas.js";
import type { conditionsShape } from "../../../schemas/editorial/find.js";
import { KINDS } from "../../../schemas/kinds.js";
import type { Role } from "../../../schemas/records.js";
import { plainName } from "../../../schemas/search-text.js";
import { OPPOSITE_TRAIT, TRAITS } from "../../../schemas/traits.js";
import type { Selector } from "../../analytics/sql.js";
import { oneOf } from "../lookups/nearest.js";
import { PersonaNames } from "../lookups/personas.js";
import { scopeNamed } from "../lookups/works.js";
import { Refusal } from "../refusal.js";
import { quoted } from "../wording.js";

export interface Term {
  role: Role;
  word: string;
}

/** One end of a trait's scale. */
export interface Pole {
  name: string;
  trait: string;
  sign: number;
}

/** In a list of lists, every inner list must be met, by any one of its items. */
export interface Criteria {
  terms: Term[][];
  poles: Pole[][];
  kinds: string[][];
  genres: string[][];
  personas?: number[];
  /** In lower case. */
  genders?: string[];
  years?: { first: number; last: number };
  scope?: string;
}

const POLES: Pole[] = TRAITS.flatMap((trait) => [
  { name: trait, trait, sign: 1 },
  { name: OPPOSITE_TRAIT[trait], trait, sign: -1 },
]);

/** A story seldom adds that someone who is killed dies. */
const WAYS_TO_DIE = ["kill", "murder", "slay", "assassinate", "execute"];

const GENDER_LABELS = { F: ["f", "female", "woman"], M: ["m", "male", "man"] };

function alternativesOf(name: string, given: string | string[] = []): string[][] {
  return [given].flat().map((condition) => {
    const alternatives = condition.split(",").flatMap((each) => each.trim().toLowerCase() || []);
    if (alternatives.length === 0) throw new Refusal(`${name}: ${quoted(condition)} holds no word`);
    return alternatives;
  });
}

/** Tuples hold lemmas, and people type "dies" or "mentors". */
function termsOf(role: Role, typed: string): Term[] {
  const tags = role === "attribute" ? ["NNS"] : ["VBZ", "VBD", "VBG"];
  const words = new Set([typed, ...tags.map((tag) => lemmaOf(typed, tag, new Map(), new Set()))]);
  const entailing = role === "agent" && words.has("die") ? WAYS_TO_DIE : [];
  return [
    ...Array.from(words, (word) => ({ role, word })),
    ...entailing.map((word) => ({ role: "patient" as const, word })),
  ];
}

function poleNamed(typed: string): Pole {
  const names = POLES.map(({ name }) => name);
  return POLES[names.indexOf(oneOf("trait", typed, names))]!;
}

function gendersOf(typed: string): string[] {
  const gender = genderOf(typed.replace(/men$/i, "man"));
  return gender ? GENDER_LABELS[gender] : [typed.toLowerCase()];
}

function yearsOf(typed: string): Criteria["years"] {
  if (/^\d{3}0'?s$/.test(typed)) return { first: parseInt(typed), last: parseInt(typed) + 9 };
  if (/^\d{4}$/.test(typed)) return { first: Number(typed), last: Number(typed) };
  const [, first, last] = /^(\d{4})?\s*[-–]\s*(\d{4})?$/.exec(typed) ?? [];
  const years = { first: Number(first ?? 1), last: Number(last ?? 9999) };
  if ((first ?? last) && years.first <= years.last) return years;
  throw new Refusal(`years: expected 1944, 1940-1949, 1990- or 1940s, and got ${quoted(typed)}`);
}

export async function criteriaOf(tables: Selector, given: z.output<typeof conditionsShape>): Promise<Criteria> {
  const terms = (name: "does" | "undergoes" | "is", role: Role) =>
    alternativesOf(name, given[name]).map((words) => words.flatMap((word) => termsOf(role, word)));
  return {
    terms: [...terms("is", "attribute"), ...terms("does", "agent"), ...terms("undergoes", "patient")],
    poles: alternativesOf("trait", given.trait).map((names) => names.map(poleNamed)),
    kinds: alternativesOf("kind", given.kind).map((names) => names.map((name) => oneOf("kind", name, KINDS))),
    genres: alternativesOf("genre", given.genre).map((names) => names.map(plainName)),
    genders: given.gender === undefined ? undefined : gendersOf(given.gender),
    years: given.years === undefined ? undefined : yearsOf(given.years),
    personas: given.persona === undefined ? undefined : (await PersonaNames.load(tables)).named(given.persona),
    scope: given.series === undefined ? undefined : await scopeNamed(tables, given.series),
  };
}
