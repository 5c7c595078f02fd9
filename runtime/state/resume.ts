import { existsSync } from "node:fs";
import { DamagedState } from "../../operators/stream/state-store.js";
import { LONGEST_ABSENCE_MS, type Position } from "../../pipelines/log.js";
import { reaches } from "../../pipelines/position.js";
import { type Checkpoint, LocalStore } from "./local-store.js";

export interface Resumption {
  position: Position;
  /** Why the store was thrown away, if it was. */
  discarded?: string;
}

async function checkpointIn(folder: string): Promise<Checkpoint | undefined> {
  const store = new LocalStore(folder);
  try {
    return store.checkpoint;
  } finally {
    await store.close();
  }
}

function faultOf(checkpoint: Checkpoint | undefined, signature: string, ends: Position): string | undefined {
  if (!checkpoint) return "it is empty";
  if (checkpoint.signature !== signature) return "it comes from another log, release or settings";
  if (!reaches(ends, checkpoint.position)) return "it is ahead of the log";
  const mayHaveMissedRemovals =
    Date.now() - checkpoint.time > LONGEST_ABSENCE_MS && !reaches(checkpoint.position, ends);
  return mayHaveMissedRemovals ? "it is too old" : undefined;
}

/** Where a role's store left off. One that cannot be trusted is thrown away, and the role starts from the beginning. */
export async function resumeFrom(folder: string, signature: string, ends: Position): Promise<Resumption> {
  if (!existsSync(folder)) return { position: {}, discarded: "there is none" };
  let discarded: string | undefined;
  try {
    const checkpoint = await checkpointIn(folder);
    discarded = faultOf(checkpoint, signature, ends);
    if (!discarded) return { position: checkpoint!.position };
  } catch (error) {
    if (!(error instanceof DamagedState)) throw error;
    discarded = `it is damaged: ${error.message}`;
  }
  LocalStore.discard(folder);
  return { position: {}, discarded };
}
