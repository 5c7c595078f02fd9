import pLimit from "p-limit";
import { groupBy } from "../../../../operators/lists.js";
import type { Place } from "../../../../pipelines/log.js";
import type { TopicName } from "../../../../schemas/topics.js";
import { noticeOf, originHeader } from "../forwarding-marks.js";
import { idOf, type Partition } from "../partitions.js";
import { KeyIndex, type Latest } from "../reading/key-index.js";
import { acceptedTimestamp, type Stray, type TopicAccess } from "../topic-access.js";
import type { Producer } from "./producer.js";
import type { OutgoingRecord, RecordBatch, RecordSizes } from "./record-sizes.js";

const OVERTAKEN =
  "it was written to another partition than its id's, where the id has a record with a later timestamp. " +
  "If this one is the newer, send it again.";

const copyOf = ({ at, home, record: { key, value, offset, timestamp } }: Stray): OutgoingRecord => ({
  ...home,
  key,
  value,
  timestamp: acceptedTimestamp(+timestamp),
  headers: originHeader({ partition: at.partition, offset: +offset }),
});

function orderOf({ at, record }: Stray, latest: Latest | undefined): "next" | "forwarded" | "overtaken" {
  if (!latest) return "next";
  const { origin } = latest;
  const isSameSource = origin?.partition === at.partition;
  // The time guards against offsets that a copy of the topic brought from another cluster.
  if (isSameSource && +record.offset <= origin.offset && +record.timestamp <= origin.timestamp) return "forwarded";
  // Only between partitions do the producers' clocks have to decide.
  return (isSameSource && latest.isForwarded) || +record.timestamp >= latest.timestamp ? "next" : "overtaken";
}

/**
 * Copies stored records to the end of their keys' home partitions, unless that would put one after a newer record.
 *
 * Clients differ in how they partition by default, and a key has an order only on one partition. So a stray is
 * forwarded, and counts only from then on. Each copy names its origin, so forwarding twice does nothing.
 */
export class Forwarder {
  /** Its own, because one that is shared could be waiting to read past a transaction that is waiting for it. */
  private readonly indexes = new Map<string, KeyIndex>();
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly access: TopicAccess,
    private readonly sizes: RecordSizes,
  ) {}

  /**
   * A stray that cannot be forwarded leaves a notice at home, which becomes its dead letter there. Written from
   * anywhere else, the letter could be cleared by an earlier record of its id that is still waiting to be extracted.
   */
  forward(producer: Producer, strays: readonly Stray[]): Promise<void> {
    return this.inTurn(async () => {
      for (let waiting of groupBy(strays, ({ home }) => idOf(home)).values()) {
        while (waiting.length > 0) {
          const index = await this.caughtUp(waiting[0]!.home);
          const planned = this.plan(waiting, index);
          const [batch] = this.sizes.batchesOf(planned.flatMap((copy) => copy ?? []));
          if (!batch) break;
          if (!(await this.appendUnlessOvertaken(producer, batch, index))) continue;
          waiting = waiting.slice(planned.indexOf(batch.records.at(-1)) + 1);
        }
      }
    });
  }

  /** As `Log.repeat`. The record may be a stray that release 0.1.0 made a dead letter of. */
  repeat(producer: Producer, { topic, key, partition, offset }: Place): Promise<boolean> {
    return this.inTurn(async () => {
      const at = { topic: this.access.layout.onCluster(topic), partition };
      const record = await this.access.recordAt({ ...at, offset });
      if (key === null || !record?.key?.equals(Buffer.from(key))) return false;
      const [stray] = this.access.straysIn({ ...at, offset, records: [record] });
      const index = await this.caughtUp(stray?.home ?? at);
      const latest = index.get(key);
      if (stray ? orderOf(stray, latest) !== "next" : latest?.offset !== offset) return false;
      const copy = stray ? copyOf(stray) : { ...at, key: record.key, value: record.value, timestamp: Date.now() };
      return this.appendUnlessOvertaken(producer, this.sizes.batchesOf([copy])[0]!, index);
    });
  }

  /** What to write for each stray, if anything. */
  private plan(strays: readonly Stray[], index: KeyIndex): Array<OutgoingRecord | undefined> {
    const planned = new Set<string>();
    return strays.map((stray) => {
      const { at, home, record } = stray;
      const key = String(record.key);
      const order = planned.has(key) ? "next" : orderOf(stray, index.get(key));
      if (order === "forwarded") return undefined;
      const copy = copyOf(stray);
      const cause = order === "overtaken" ? OVERTAKEN : this.sizes.refusal(home.topic, copy);
      const notice = noticeOf({ partition: at.partition, offset: +record.offset, key, cause: cause ?? "" });
      if (index.get(String(notice.key))) return undefined;
      if (cause) return { ...home, ...notice, timestamp: Date.now() };
      planned.add(key);
      return copy;
    });
  }

  /** Writes first, in a transaction, which fixes the batch's place. Whatever came before that place decides its end. */
  private appendUnlessOvertaken(producer: Producer, batch: RecordBatch, index: KeyIndex): Promise<boolean> {
    const { topic, partition, records } = batch;
    const before = records.map(({ key }) => [String(key), index.get(String(key))] as const);
    return producer.transact([batch], {
      async confirm(offset) {
        await index.catchUp([{ topic, partition, offset }]);
        return before.every(([key, latest]) => index.get(key) === latest);
      },
    });
  }

  private async caughtUp(home: Partition): Promise<KeyIndex> {
    const index =
      this.indexes.get(home.topic) ?? new KeyIndex(this.access, this.access.layout.nameOf(home) as TopicName);
    this.indexes.set(home.topic, index);
    await index.catchUp(await this.access.ends([home]));
    return index;
  }
}
