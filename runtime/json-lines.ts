export const RECORDS_PER_WRITE = 1000;

const isBytes = (value: unknown) => Buffer.isBuffer(value);

/** A record with its bytes, which only ever stand at its top level, in base64. */
export function printable(record: object): object {
  if (!Object.values(record).some(isBytes)) return record;
  return Object.fromEntries(
    Object.entries(record).map(([name, value]) => [name, isBytes(value) ? value.toString("base64") : value]),
  );
}

export const jsonLines = (records: readonly object[]): string =>
  records.map((record) => `${JSON.stringify(printable(record))}\n`).join("");
