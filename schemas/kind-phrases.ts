import type { KindName } from "./kinds.js";

interface Phrases {
  /** Between the subject's name and the object's. */
  between: string;
  /** The same for a subject of known gender. */
  gendered?: Record<string, string>;
  /** What the two are, the subject first. */
  together: string;
}

const PHRASES: Record<KindName, Phrases> = {
  parent: { between: "parent of", gendered: { F: "mother of", M: "father of" }, together: "parent and child" },
  child: { between: "child of", gendered: { F: "daughter of", M: "son of" }, together: "child and parent" },
  sibling: { between: "sibling of", gendered: { F: "sister of", M: "brother of" }, together: "siblings" },
  relative: { between: "related to", together: "relatives" },
  spouse: { between: "married to", together: "married" },
  lover: { between: "lover of", together: "lovers" },
  friend: { between: "friend of", together: "friends" },
  enemy: { between: "enemy of", together: "enemies" },
  colleague: { between: "works with", together: "colleagues" },
  superior: { between: "in charge of", together: "superior and subordinate" },
  subordinate: { between: "serves under", together: "subordinate and superior" },
  teacher: { between: "teacher of", together: "teacher and student" },
  student: { between: "learns from", together: "student and teacher" },
};

/** What the subject is to the object, as in "father of" or "serves under". `gender` is the subject's. */
export function phraseOf(kind: string, gender?: string | null): string {
  const phrases = PHRASES[kind as KindName];
  return phrases?.gendered?.[gender ?? ""] ?? phrases?.between ?? kind;
}

/** What the two are to each other, as in "siblings" or "parent and child". */
export const pairPhraseOf = (kind: string): string => PHRASES[kind as KindName]?.together ?? kind;
