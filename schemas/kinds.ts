/** Each kind says what the subject is to the object, and maps to what the object then is to the subject. */
export const INVERSE_KIND = {
  parent: "child",
  child: "parent",
  sibling: "sibling",
  relative: "relative",
  spouse: "spouse",
  lover: "lover",
  friend: "friend",
  enemy: "enemy",
  colleague: "colleague",
  superior: "subordinate",
  subordinate: "superior",
  teacher: "student",
  student: "teacher",
} as const;

export type KindName = keyof typeof INVERSE_KIND;

export const KINDS = Object.keys(INVERSE_KIND) as KindName[];

export const FAMILY_KINDS: readonly KindName[] = ["parent", "child", "sibling", "relative", "spouse"];

/** A kind is stated as a fact, in the page and the catalogue, only from this probability up. */
export const PROBABLE = 0.5;

export const isWedding = ({ from, to }: { from: string; to: string }): boolean => from === "lover" && to === "spouse";
