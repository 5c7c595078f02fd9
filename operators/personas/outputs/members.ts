import { keyOf } from "../../../schemas/keys.js";
import type { Assignment, Profile } from "../../../schemas/records.js";

const EXEMPLARS = 5;

const keyOrder = (one: Assignment, other: Assignment) =>
  keyOf(one.kind, one.document, one.character) < keyOf(other.kind, other.document, other.character) ? -1 : 1;

/** Many are certain, and of those the best known come first. */
const exemplarOrder = (one: Assignment, other: Assignment) =>
  other.probability - one.probability || other.tuples - one.tuples || keyOrder(one, other);

const sameCharacter = (one: Assignment, other: Assignment) =>
  one.seriesCharacter === other.seriesCharacter && one.scope === other.scope;

/** The published assignments of one persona. */
export class Members {
  private readonly all = new Set<Assignment>();
  /** Unknown once one of them has left. */
  private exemplars: Assignment[] | undefined;

  add(assignment: Assignment): void {
    this.all.add(assignment);
    if (this.exemplars) this.consider(assignment, this.exemplars);
  }

  delete(assignment: Assignment): void {
    this.all.delete(assignment);
    if (this.exemplars?.includes(assignment)) this.exemplars = undefined;
  }

  summary(): Pick<Profile, "size" | "exemplars"> {
    if (!this.exemplars) {
      this.exemplars = [];
      for (const assignment of this.all) this.consider(assignment, this.exemplars);
    }
    return {
      size: this.all.size,
      exemplars: this.exemplars.map(({ document, kind, title, character, probability }) => {
        return { document, kind, title, character, probability };
      }),
    };
  }

  /** A series' regular counts once. */
  private consider(assignment: Assignment, best: Assignment[]): void {
    const twin = best.findIndex((exemplar) => sameCharacter(exemplar, assignment));
    const place = twin >= 0 ? twin : Math.min(best.length, EXEMPLARS - 1);
    if (best[place] && exemplarOrder(best[place], assignment) < 0) return;
    best[place] = assignment;
    best.sort(exemplarOrder);
  }
}
