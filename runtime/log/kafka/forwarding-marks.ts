// The headers that forwarding leaves on a key's home partition. See `Forwarder`.
import type { FetchedRecord } from "./reading/fetch.js";

const ORIGIN = "dramatis-origin";
const REFUSED = "dramatis-refused";

/** Where a record was first written. */
export interface Origin {
  partition: number;
  offset: number;
}

export interface Refusal extends Origin {
  key: string;
  cause: string;
}

export const originHeader = ({ partition, offset }: Origin) => ({ [ORIGIN]: `${partition}@${offset}` });

export function originOf({ headers }: FetchedRecord): Origin | undefined {
  const [, partition, offset] = /^(\d+)@(\d+)$/.exec(String(headers?.[ORIGIN])) ?? [];
  return offset ? { partition: Number(partition), offset: Number(offset) } : undefined;
}

/** A tombstone under a key of its own, so that it replaces no document and expires in time. */
export const noticeOf = (refusal: Refusal) => ({
  key: Buffer.from(`\0${refusal.partition}@${refusal.offset}\0${refusal.key}`),
  value: null,
  headers: { ...originHeader(refusal), [REFUSED]: refusal.cause },
});

export function refusalIn(record: FetchedRecord): Refusal | undefined {
  const cause = record.headers?.[REFUSED];
  const origin = cause && originOf(record);
  if (!origin) return undefined;
  return { ...origin, cause: String(cause), key: String(record.key).replace(/^\0\d+@\d+\0/, "") };
}
