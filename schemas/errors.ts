/** A fault in what the user gave. Its message names the input, the cause and, where there is one, the remedy. */
export class InputError extends Error {
  override name = "InputError";
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
