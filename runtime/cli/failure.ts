import { inspect } from "node:util";
import { InputError } from "../../schemas/errors.js";

/** What to tell the user. Only a fault of our own comes with a stack trace. */
export function describeFailure(error: unknown): string {
  if (error instanceof InputError) return error.message;
  // Node, LMDB and ClickHouse differ in their codes.
  if (error instanceof Error && /no space left|not enough space|quota exceeded/i.test(error.message)) {
    return "the disk is full. All that was acknowledged is safe: free some space and run the command again.";
  }
  if (error instanceof Error && ("syscall" in error || error.name === "Unavailable")) return error.message;
  return inspect(error);
}
