/** Rows as indented text, with each column as wide as its widest cell. */
export function table(rows: string[][]): string {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]!.length));
  return rows
    .map(
      (row) =>
        `  ${row
          .map((cell, i) => cell.padEnd(width(i)))
          .join("  ")
          .trimEnd()}\n`,
    )
    .join("");
}
