/** Input past these is refused by name. Document size is limited in schemas/limits.ts. */
export const readerLimits = {
  /** In a script. The longest speeches of the stage are under 10,000 characters. */
  lineLength: 100_000,
  /** In a script. A feature film has about 8,000. */
  lines: 500_000,
  /** Of XML elements, of JSON values, and of lists and quotations in Markdown. */
  nesting: 100,
  pdfPages: 1000,
  /** A PDF, a table or a JSON file, which is read whole and may give many documents or much less text. */
  fileBytes: 128 << 20,
};
