import type { Position } from "../../../pipelines/log.js";
import type { Cursor } from "./fetch.js";
import type { Placed } from "./producer.js";
import { byTopic, offsetsOf, type Partition } from "./protocol.js";
import type { TopicAccess } from "./topic-access.js";
import { POSITIONS } from "./topic-setup.js";

export async function groupOffsets(
  access: TopicAccess,
  groupId: string,
  partitions: readonly Partition[],
): Promise<Cursor[]> {
  return access.connection.request(async (session) => {
    await session.locate(partitions.map(({ topic }) => topic));
    const coordinator = await session.coordinator("group", groupId);
    return offsetsOf(await coordinator.offsetFetch({ groupId, topics: byTopic(partitions) }));
  });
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

  async record(position: Position): Promise<Placed> {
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
