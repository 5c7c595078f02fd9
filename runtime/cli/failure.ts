import { inspect } from "node:util";
import { InputError } from "../../schemas/errors.js";

/** What to tell the user. Only a fault of our own comes with a stack trace. */
export function describeFailure(error: unknown): string {
  if (error instanceof InputError) return error.message;
  // Node and LMDB both quote the system's words, but differ in their codes.
  if (error instanceof Error && /no space left|quota exceeded/i.test(error.message)) {
    return "the disk is full. All that was acknowledged is safe: free some space and run the command again.";
  }
  if (error instanceof Error && "syscall" in error) return error.message;
  return inspect(error);
}
