import { type Fetch, partitionName, type Position } from "../../pipelines/log.js";
import { furthest, within as withinTopics } from "../../pipelines/position.js";
import type { EventTopic } from "../../schemas/api.js";
import { topicsByName } from "../../schemas/topics.js";

export interface Selection {
  topics: readonly EventTopic[];
  series?: string;
}

/** An event's id is the whole position after it, such as `persona-profiles:0=12,persona-characters:0=7`. */
export const idOf = (position: Position): string =>
  Object.entries(position)
    .map(([partition, offset]) => `${partition}=${offset}`)
    .join();

export const EVENT_ID = /^([a-z-]+:\d+=\d{1,15}(,[a-z-]+:\d+=\d{1,15})*)?$/;

export const positionOf = (id: string): Position =>
  Object.fromEntries(Array.from(id.matchAll(/([^,]+)=(\d+)/g), ([, partition, offset]) => [partition, Number(offset)]));

export const within = (position: Position, { topics }: Selection): Position =>
  withinTopics(position, (topic) => topics.some((each) => each === topic));

/** Readers that keep up are all at one position and mostly want the same, so a few renderings serve them all. */
const RENDERINGS_KEPT = 4;

/** One fetch from the log, decoded once however many readers it has. */
export class Frames {
  readonly bytes: number;
  readonly position: Position;
  private readonly events;
  private readonly rendered = new Map<string, Buffer>();

  constructor({ entries, position }: Fetch) {
    this.position = position;
    this.events = entries.map(({ topic, partition, offset, key, value: bytes }) => {
      const value = bytes && topicsByName[topic].codec.decode(bytes);
      const series = value && "series" in value ? value.series : undefined;
      return {
        topic,
        partition: partitionName(topic, partition),
        offset,
        series,
        data: JSON.stringify({ key, value }),
      };
    });
    this.bytes = this.events.reduce((sum, { data }) => sum + data.length, 0);
  }

  /** The server-sent events that a reader at `from` has not had, and its position after them. */
  after(from: Position, selection: Selection): { frames: Buffer; position: Position } {
    const reader = JSON.stringify([from, selection]);
    const frames = this.rendered.get(reader) ?? this.render({ ...from }, selection);
    if (this.rendered.size < RENDERINGS_KEPT) this.rendered.set(reader, frames);
    return { frames, position: furthest(from, within(this.position, selection)) };
  }

  private render(position: Record<string, number>, selection: Selection): Buffer {
    let text = "";
    for (const { topic, partition, offset, series, data } of this.events) {
      if (!selection.topics.includes(topic as EventTopic) || offset < (position[partition] ?? 0)) continue;
      position[partition] = offset + 1;
      // A tombstone, a profile and an archetype name no series, and concern everyone.
      if (selection.series !== undefined && series !== undefined && series !== selection.series) continue;
      text += `id: ${idOf(position)}\nevent: ${topic}\ndata: ${data}\n\n`;
    }
    return Buffer.from(text);
  }
}
