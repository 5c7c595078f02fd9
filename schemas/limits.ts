/** Input past these is refused by name. A feature-length script is about 250 kB. */
export const limits = {
  documentBytes: 8 << 20,
  idLength: 500,
  nameLength: 200,
  castSize: 5000,
  /** Of a text that is scored while its sender waits. */
  scoredCharacters: 500_000,
};
