import type { Assignment, Character } from "../../../schemas/records.js";
import type { ResolvedDocument } from "../../archive/resolved-scope.js";
import type { CastStories } from "../story/cast-stories.js";

export interface DocumentAnswer {
  document: ResolvedDocument;
  assignments: Assignment[];
  /** If not, the assignments of its other parts stand as they were published. */
  isWhole: boolean;
}

/** What a scope's records should be, apart from the personas' names. Those that cannot have changed are left out. */
export interface ScopeAnswer {
  documents: DocumentAnswer[];
  characters: Character[];
  /** Of the whole cast. */
  stories: CastStories;
  /** The tuples that the sampler had not weighed before. */
  newTuples: number;
}
