import { map, tap } from "rxjs";
import type { Message } from "../../schemas/topics.js";
import type { Delivered } from "../stream/batch.js";
import type { Stage } from "../stream/turns.js";
import type { Archive, ChangedScope } from "./archive.js";

/** What a turn makes is held in memory until it ends, and is one transaction. */
const DOCUMENTS_PER_TURN = 200;

export interface ArchivePorts {
  /** Told of input that was passed over. */
  warn(message: string): void;
  /** Told how many changes the model has taken in and has still to answer. */
  onBacklog?(left: number): void;
}

/** A record of `extractions`, `casts` or `corrections`, or at a start, one that the role itself published. */
export type Change = Message & Delivered;

/**
 * Hands over what the role published after its store's last checkpoint, which is everything when it has no store.
 * `restore` passes over other topics, and must touch the scope of each record, whose source may be gone by now.
 */
export const restorePublished = (restore: (message: Message) => void): Stage<Change, Change> =>
  tap(({ items }) => items.forEach((change) => restore(change)));

/** Brings the archive up to date, and notes on the turn how many documents are news. */
export const applyChanges = (archive: Archive): Stage<Change, never> =>
  map((turn) => {
    for (const change of turn.items) archive.apply(change);
    const times = turn.items.flatMap(({ topic, waitingSince }) =>
      topic === "extractions" ? (waitingSince ?? []) : [],
    );
    if (times.length === 0 || !turn.caughtUp) return { ...turn, items: [] };
    const since = times.reduce((one, other) => Math.min(one, other));
    return { ...turn, items: [], arrivals: { documents: times.length, since } };
  });

/** Says who is who in the scopes that have changed, once the archive holds all that the log did and the model is free. */
export const resolveScopes = (
  archive: Archive,
  isOccupied: () => boolean,
  onBacklog: ArchivePorts["onBacklog"],
): Stage<never, ChangedScope> =>
  map((turn) => {
    const items: ChangedScope[] = [];
    if (!turn.caughtUp) return { ...turn, items };
    for (let documents = 0; archive.hasChanges && !isOccupied() && documents < DOCUMENTS_PER_TURN;) {
      const scope = archive.takeChanged()!;
      items.push(scope);
      documents += 1 + scope.documents.length + scope.removed.length;
    }
    if (items.length > 0) onBacklog?.(archive.changesLeft);
    return { ...turn, items, backlog: turn.backlog || archive.hasChanges };
  });
