import type { Position } from "../../../../pipelines/log.js";
import { type Cursor, cursorsIn, idOf, type Partition, topicsOf } from "../partitions.js";
import type { TopicAccess } from "../topic-access.js";
import { POSITIONS } from "../topic-setup.js";
import type { OutgoingRecord } from "../writing/record-sizes.js";

export async function groupOffsets(
  access: TopicAccess,
  groupId: string,
  partitions: readonly Partition[],
): Promise<Cursor[]> {
  const topics = topicsOf(partitions);
  const stored = await access.connection.request(async (view) =>
    (await view.admin(topics[0])).fetchOffsets({ groupId, topics }),
  );
  const wanted = new Set(partitions.map(idOf));
  return cursorsIn(stored).filter((cursor) => wanted.has(idOf(cursor)));
}

/**
 * A copy of a share's position in a compacted topic. A broker forgets the offsets of a group that has been stopped
 * for a week, and `extract`, for one, would then publish again the old revisions that compaction has not reached.
 */
export class StoredPosition {
  constructor(
    private readonly access: TopicAccess,
    private readonly key: string,
  ) {}

  async record(position: Position): Promise<OutgoingRecord> {
    const [first] = await this.access.partitions([POSITIONS]);
    return {
      ...first!,
      key: Buffer.from(this.key),
      value: Buffer.from(JSON.stringify(position)),
      timestamp: Date.now(),
    };
  }

  async read(): Promise<Position> {
    const partitions = await this.access.partitions([POSITIONS]);
    const from = this.access.layout.cursorsOf(partitions, {});
    let latest: Buffer | null | undefined;
    for await (const { records } of this.access.scan(from, await this.access.ends(partitions))) {
      latest = records.findLast(({ key }) => key?.toString() === this.key)?.value ?? latest;
    }
    return latest ? JSON.parse(latest.toString()) : {};
  }
}
