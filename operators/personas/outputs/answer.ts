import type { Assignment, Character } from "../../../schemas/records.js";
import type { ResolvedDocument } from "../../archive/resolved-scope.js";
import type { CastStories } from "../story/cast-stories.js";

export interface DocumentAnswer {
  document: ResolvedDocument;
  assignments: Assignment[];
  /** If not, the assignments of its other parts stand as they were published. */
  isWhole: boolean;
}

/**
 * What some of a scope's records should be, apart from the personas' names. A long series' answer comes in parts, and
 * the records that cannot have changed are in none.
 */
export interface ScopeAnswer {
  documents: DocumentAnswer[];
  characters: Character[];
  /** The tuples that the sampler had not weighed before. */
  newTuples: number;
  /** Of the whole cast. Only the last part has them. */
  stories?: CastStories;
}
