import { inspect } from "node:util";
import { InputError, messageOf } from "../../schemas/errors.js";
import { PLATFORMS, unsupportedPlatform } from "../platform.js";

/** What to tell the user. Only a fault of our own comes with a stack trace. */
export function describeFailure(error: unknown): string {
  if (error instanceof InputError) return error.message;
  // Node, LMDB and ClickHouse differ in their codes.
  if (error instanceof Error && /no space left|not enough space|quota exceeded/i.test(error.message)) {
    return "the disk is full. All that was acknowledged is safe: free some space and run the command again.";
  }
  if (error instanceof Error && ("syscall" in error || error.name === "Unavailable")) return error.message;
  if (error instanceof Error && /allocate Wasm memory|WebAssembly.*could not allocate memory/.test(error.message)) {
    return (
      "there is too little address space for WebAssembly, which reserves up to 10 GiB for each instance and uses " +
      "little of it. Lift `ulimit -v`, and limit memory with a cgroup instead."
    );
  }
  const platform = unsupportedPlatform();
  return platform ? `this needs ${PLATFORMS}, and the machine is ${platform}.\n${messageOf(error)}` : inspect(error);
}
