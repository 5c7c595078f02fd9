/** FNV-1a, started from a seed, as an unsigned integer. */
export function hashOf(text: string, seed = 0): number {
  let state = Math.imul(0x811c9dc5 ^ seed, 0x01000193);
  for (let at = 0; at < text.length; at++) state = Math.imul(state ^ text.charCodeAt(at), 0x01000193);
  return (state ^ (state >>> 15)) >>> 0;
}
