import { OPPOSITE_TRAIT, type TraitName, TRAITS } from "./traits.js";

/** Nearer to the middle of a scale than this, a character is called neither one thing nor the other. */
export const MARKED = 0.15;

export const poleOf = (trait: TraitName, value: number): string => (value > 0 ? trait : OPPOSITE_TRAIT[trait]);

/** The ends of the scales to which someone leans, strongest first. */
export const markedPoles = (traits: Partial<Record<TraitName, number>>): string[] =>
  TRAITS.map((trait) => ({ trait, value: traits[trait] ?? 0 }))
    .filter(({ value }) => Math.abs(value) >= MARKED)
    .sort((one, other) => Math.abs(other.value) - Math.abs(one.value))
    .map(({ trait, value }) => poleOf(trait, value));
