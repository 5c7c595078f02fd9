/** Each trait is named for its positive pole, and maps to its negative one. */
export const OPPOSITE_TRAIT = {
  villainous: "heroic",
  playful: "serious",
  dominant: "submissive",
  logical: "emotional",
  refined: "rugged",
  cheerful: "sorrowful",
} as const;

export type TraitName = keyof typeof OPPOSITE_TRAIT;

export const TRAITS = Object.keys(OPPOSITE_TRAIT) as TraitName[];
