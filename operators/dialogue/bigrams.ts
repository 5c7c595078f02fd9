import type { Turn } from "../../schemas/records.js";

/** A turn and the turn that answers it. */
export interface Bigram<Each = Turn> {
  subject: Each;
  object: Each;
}

/** Neighbouring turns of two speakers in one scene, with nobody else's speech between them. */
export function bigrams<Each extends Pick<Turn, "speaker" | "scene" | "afterGap">>(
  turns: readonly Each[],
): Array<Bigram<Each>> {
  return turns.flatMap((object, index) => {
    const subject = turns[index - 1];
    const answers = subject?.scene === object.scene && subject.speaker !== object.speaker && !object.afterGap;
    return answers ? [{ subject, object }] : [];
  });
}
