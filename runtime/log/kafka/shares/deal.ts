/**
 * Deals shares 0 to count - 1 evenly among members. Each keeps what it holds where it can, because a share that
 * moves loses its state: a standby that joins leaves the writer alone.
 */
export function dealShares(count: number, heldByMember: ReadonlyMap<string, readonly number[]>): Map<string, number[]> {
  const free = new Set(Array.from({ length: count }, (_, share) => share));
  const members = [...heldByMember].sort(([, first], [, second]) => second.length - first.length);
  const quotaOf = (rank: number) => Math.floor(count / members.length) + Number(rank < count % members.length);
  const take = (wanted: Iterable<number>, room: number) => {
    const taken = [...wanted].filter((share) => free.has(share)).slice(0, room);
    for (const share of taken) free.delete(share);
    return taken;
  };
  const kept = members.map(([, held], rank) => take(held, quotaOf(rank)));
  return new Map(
    members.map(([member], rank) => [member, [...kept[rank]!, ...take(free, quotaOf(rank) - kept[rank]!.length)]]),
  );
}
