import type { Archive } from "../../archive/archive.js";
import type { ResolvedScope } from "../../archive/resolved-scope.js";
import type { StateStore } from "../../stream/state-store.js";
import type { ScopeUpdate } from "../outputs/outputs.js";

/** Works out a scope's answer, with pauses between its parts. */
export type Assign = (scope: ResolvedScope, review: boolean) => Generator<ScopeUpdate | undefined>;

/** Spreads the scopes' answers over turns: those of the scopes that changed in order, and a review in the gaps. */
export class AnswerQueue {
  private readonly answers = new Map<string, ReturnType<Assign>>();
  /** The keys of `answers`, which are saved, so that a start takes those scopes again. */
  private readonly unanswered: Set<string>;
  private underReview: string | undefined;

  constructor(
    store: StateStore,
    private readonly assign: Assign,
  ) {
    this.unanswered = store.singleton("unanswered scopes", () => new Set());
  }

  get isEmpty(): boolean {
    return this.answers.size === 0;
  }

  recover(archive: Archive): void {
    for (const scope of this.unanswered) archive.touch(scope);
  }

  add(changed: ResolvedScope): void {
    const { scope } = changed;
    if (this.underReview === scope) this.underReview = undefined;
    this.unanswered.add(scope);
    this.answers.set(scope, this.assign(changed, false));
  }

  /** Stops after one part of a long answer, so that it is published before the next is worked out. */
  *takeSome(): Generator<ScopeUpdate> {
    for (const [scope, answer] of this.answers) {
      let update: ScopeUpdate | undefined;
      while (!update) update = answer.next().value;
      yield update;
      if (!update.answer.stories) return;
      this.answers.delete(scope);
      this.unanswered.delete(scope);
    }
  }

  /** Weighs every document again. Input may come at any pause, and a scope that it changes is begun again at the end. */
  *review(archive: Archive): Generator<ScopeUpdate | undefined> {
    const interrupted: string[] = [];
    for (const scopes of [archive.scopes(), interrupted]) {
      for (const scope of scopes) {
        this.underReview = scope;
        for (const update of this.assign(archive.resolve(scope), true)) {
          yield update;
          if (this.underReview !== scope) break;
        }
        if (this.underReview !== scope) interrupted.push(scope);
      }
    }
  }
}
