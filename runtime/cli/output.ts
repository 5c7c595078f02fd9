import { once } from "node:events";

/** Writes a result to standard output, waiting while a slow reader catches up. */
export async function print(text: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, "drain");
}
