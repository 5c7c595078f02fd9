import { setFlagsFromString } from "node:v8";

const FLAGS = [
  // The rules are hundreds of small functions that share the work evenly. Inlining them into each other costs the
  // compiler seconds, and so does compiling one before it has seen its rarer cases.
  "--max-inlined-bytecode-size-cumulative=0",
  "--max-inlined-bytecode-size-small=60",
  "--interrupt-budget=200000",
  // In MiB. A task's words live as long as the task, and every collection during it copies them.
  "--min-semi-space-size=32",
  "--max-semi-space-size=32",
  // Having seen words outlive a collection, V8 would put all later ones in the old generation.
  "--no-allocation-site-pretenuring",
];

/** Suits the whole process to reading and extracting documents, and so is for one that does nothing else. Later Nodes have other compilers. */
export function tuneV8ForExtraction(): void {
  if (process.versions.node.startsWith("20.")) for (const flag of FLAGS) setFlagsFromString(flag);
}
