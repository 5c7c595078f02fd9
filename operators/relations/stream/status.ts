import type { RoleStatus } from "../../../schemas/records.js";
import { type Message, topics } from "../../../schemas/topics.js";
import { blankStatus } from "../../stream/status.js";
import { Published } from "../../stream/published.js";
import type { RoundOutcome } from "../training/round.js";

export const ROLE = "relations";

/** The role's record in `status`. Its `modelVersion` is also the word that a version's pairs are all published. */
export class RelationStatus {
  private readonly published = new Published(topics.status, { groupOf: () => ROLE });

  constructor(
    found: RoleStatus | undefined,
    private readonly settings: Record<string, string>,
  ) {
    if (found) this.published.restore(topics.status.message(found));
  }

  get current(): RoleStatus {
    const blank = blankStatus(ROLE);
    return this.published.values(ROLE)[0] ?? blank;
  }

  get isIdle(): boolean {
    const { details } = this.current;
    return details.state === "idle" && Object.entries(this.settings).every(([name, value]) => details[name] === value);
  }

  update(change: Partial<RoleStatus>): Message[] {
    const details = { ...this.current.details, ...this.settings, ...change.details };
    return this.published.replace(ROLE, [{ ...this.current, ...change, details }]);
  }
}

export function describeRound({ promoted, steps, seconds, score, formerScore }: RoundOutcome): string {
  const held = score === null ? "nothing held out" : `held-out score ${score.toFixed(3)}`;
  const against = formerScore === null ? "" : ` against ${formerScore.toFixed(3)}`;
  return `${promoted ? "promoted" : "not promoted"}: ${steps} steps in ${Math.ceil(seconds)} s, ${held}${against}`;
}

export const roundFigures = ({ loss, seconds, score }: RoundOutcome): Record<string, number> => ({
  trainingLoss: loss,
  trainingSeconds: seconds,
  ...(score !== null && { heldOutScore: score }),
});
