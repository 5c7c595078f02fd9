import { type Entry, type Fetch, partitionName, type Position } from "./log.js";

/** How many offsets lie between a position and the ends. Offsets have gaps, so there may be fewer records. */
export const lagBehind = (ends: Position, position: Position): number =>
  Object.entries(ends).reduce((lag, [partition, end]) => lag + Math.max(0, end - (position[partition] ?? 0)), 0);

export const reaches = (position: Position, ends: Position): boolean => lagBehind(ends, position) === 0;

/** Whether a reader whose last fetch was this has seen every key that the log held at these ends. */
export const hasCaughtUp = ({ position, more }: Omit<Fetch, "entries">, ends: Position): boolean =>
  !more && reaches(position, ends);

export const isBefore = ({ topic, partition, offset }: Entry, position: Position): boolean =>
  offset < (position[partitionName(topic, partition)] ?? 0);

/** The part of a position that lies in some topics. */
export const within = (position: Position, includes: (topic: string) => boolean): Position =>
  Object.fromEntries(Object.entries(position).filter(([partition]) => includes(partition.split(":")[0]!)));

export function furthest(first: Position, second: Position): Position {
  const position = { ...first };
  for (const [partition, offset] of Object.entries(second)) {
    position[partition] = Math.max(offset, first[partition] ?? 0);
  }
  return position;
}
