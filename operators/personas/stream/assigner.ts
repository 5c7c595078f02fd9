import { documentKey } from "../../../schemas/keys.js";
import type { Assignment } from "../../../schemas/records.js";
import type { Archive } from "./archive.js";
import type { Outputs } from "../outputs/outputs.js";
import { Perplexity } from "../sampler/perplexity.js";
import type { Sampler } from "../sampler/sampler.js";
import { verdictOf } from "../outputs/persona-estimate.js";
import { assignmentOf, assignmentsOf, type Work } from "./sampled-document.js";

/** Works out the wanted records of a scope. New input, revisions, removals, casts and recovery all come down to it. */
export class Assigner {
  /** Of the appearances judged since it was last replaced. */
  perplexity = new Perplexity();
  /** The assignments sent of documents that were not new, since it was last reset. */
  republished = 0;

  constructor(
    private readonly archive: Archive,
    private readonly sampler: Sampler,
    private readonly outputs: Outputs,
  ) {}

  /** The personas that were published for this very revision, in the order of its block, if they all were. */
  publishedPersonas(work: Work): number[] | undefined {
    const published = this.publishedByName(work);
    const tuples = this.sampler.blocks.tupleCounts(work.block);
    const personas = work.bagged.map((place, index) => {
      const assignment = published.get(work.characters[place]!.name);
      return assignment?.revision === work.revision && assignment.tuples === tuples[index] ? assignment.persona : null;
    });
    return personas.every((persona) => persona !== null) ? personas : undefined;
  }

  /** A document that is not yet counted is counted and judged. The others keep their verdicts, unless reviewed. */
  refresh(scope: string, review = false): void {
    const { archive, sampler, outputs } = this;
    const works = archive.scopes.get(scope) ?? [];
    const resolution = archive.resolve(scope);
    for (const work of works) {
      const key = documentKey(work);
      const characters = resolution?.get(key);
      const isNew = !sampler.counted.has(work.block);
      if (characters) archive.applySeries(work, characters);
      const uncounted = !sampler.counted.has(work.block);
      if (uncounted) sampler.count(work.block);
      const assignments = (!uncounted && !review && this.standing(work)) || this.judge(work);
      const wanted = assignments.flatMap((assignment) => {
        const inSeries = characters?.get(assignment.character);
        if (characters && !inSeries) return [];
        return [assignmentOf(work, assignment.character, inSeries?.name ?? assignment.character, assignment)];
      });
      const sent = outputs.publishAssignments(key, wanted);
      if (!isNew) this.republished += sent;
    }
    outputs.publishCharacters(scope, works.map(documentKey));
  }

  private judge(work: Work) {
    const verdicts = this.sampler.weigh(work.block, (weighing) => {
      this.perplexity.add(weighing);
      return verdictOf(weighing);
    });
    return assignmentsOf(work, verdicts, this.outputs.modelVersion);
  }

  private standing(work: Work) {
    const published = this.publishedByName(work);
    const assignments = work.characters.map(({ name }) => published.get(name));
    return assignments.every((each): each is Assignment => each?.revision === work.revision) && assignments;
  }

  private publishedByName(work: Work) {
    return new Map(this.outputs.assignments.values(documentKey(work)).map((each) => [each.character, each]));
  }
}
