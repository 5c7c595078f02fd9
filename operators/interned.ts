/**
 * V8's one copy of a string, as literals and property names are. Two such strings are compared by address,
 * and neither keeps alive a longer text that it was cut from.
 */
export function interned(text: string): string {
  const names: Record<string, null> = Object.create(null);
  names[text] = null;
  return Object.keys(names)[0]!;
}
