import type { RoleStatus } from "../../schemas/records.js";
import { type Message, topics } from "../../schemas/topics.js";
import { Published } from "./published.js";

export const blankStatus = (role: string): RoleStatus => ({
  role,
  modelVersion: null,
  backend: null,
  problem: null,
  details: {},
  refit: null,
  checkpoint: null,
});

/** Format 1 kept what recovery needs as text among the details. */
function migrate(status: RoleStatus): RoleStatus {
  const { checkpoint, unsettled, climbedAt, ...details } = status.details;
  const refit =
    unsettled === undefined ? null : { changedTuples: Number(unsettled), tuplesAtLastEm: Number(climbedAt) };
  return { ...status, details, refit: status.refit ?? refit, checkpoint: status.checkpoint ?? checkpoint ?? null };
}

/** A role's record in `status`. Its `details` are for people to read, and recovery uses only the typed fields. */
export class PublishedStatus {
  private readonly published = new Published(topics.status, { groupOf: (role) => role });

  constructor(
    private readonly role: string,
    found: readonly RoleStatus[],
  ) {
    for (const status of found) this.published.restore(topics.status.message(migrate(status)));
  }

  get current(): RoleStatus {
    return this.published.values(this.role)[0] ?? blankStatus(this.role);
  }

  /** Gives no message if nothing changes. The details that it does not name stay. */
  update(change: Partial<RoleStatus>): Message[] {
    const { current } = this;
    const details = { ...current.details, ...change.details };
    return this.published.replace(this.role, [{ ...current, ...change, details }]);
  }
}
