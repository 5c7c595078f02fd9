/** How far a source had read when it made a batch. Operators pass it on untouched. */
export interface Progress {
  position: Readonly<Record<string, number>>;
  /** The input bytes that committing this batch frees. */
  bytes: number;
  /** Whether all that the log held when reading began has now been read. */
  caughtUp: boolean;
}

/**
 * What flows through a pipeline. A batch travels on even when it is empty, so that its progress is never lost.
 * One that no input caused, such as the result of a tick, has no progress.
 */
export interface Batch<Item> {
  items: Item[];
  progress?: Progress;
}

/** What a source adds to each record. */
export interface Delivered {
  /** When it was sent, or when the role started if that is later. Null for a replay: one that was committed before. */
  waitingSince: number | null;
}
