import { HEADER_BYTES, isSingleObject } from "../../../../schemas/codec.js";
import { InputError, messageOf } from "../../../../schemas/errors.js";
import { type Topic, type TopicName, topicsByName } from "../../../../schemas/topics.js";
import type { KafkaSettings } from "../../../settings/kafka.js";
import { CONFLUENT_HEADER_BYTES, type Framing, isConfluent, Unreadable } from "./framing.js";
import { Registry } from "./registry.js";

/** A failure of the registry is not kept, since it may pass. */
function cached<Value>(cache: Map<string, Promise<Value>>, key: string, make: () => Promise<Value>): Promise<Value> {
  if (!cache.has(key)) {
    cache.set(key, make());
    cache.get(key)!.catch((error: unknown) => error instanceof Unreadable || cache.delete(key));
  }
  return cache.get(key)!;
}

/** Confluent's framing on the cluster, and single-object encoding above it. Subjects are named `TOPIC-value`. */
export class RegistryFraming implements Framing {
  private readonly registry: Registry;
  private readonly headers = new Map<string, Promise<Buffer>>();
  private readonly readers = new Map<string, Promise<(body: Buffer) => unknown>>();

  constructor(private readonly settings: KafkaSettings) {
    this.registry = new Registry(settings);
  }

  async frame(name: TopicName, value: Buffer): Promise<Buffer> {
    if (!isSingleObject(value)) return value;
    const header = await cached(this.headers, name, () => this.register(name));
    return Buffer.concat([header, value.subarray(HEADER_BYTES)]);
  }

  async unframe(name: TopicName, value: Buffer): Promise<Buffer> {
    if (!isConfluent(value)) return value;
    const topic: Topic<unknown> = topicsByName[name];
    const id = value.readInt32BE(1);
    const read = await cached(this.readers, `${name} ${id}`, () => this.readerOf(topic, id));
    try {
      return topic.codec.encode(read(value.subarray(CONFLUENT_HEADER_BYTES)));
    } catch (error) {
      throw new Unreadable(`the record does not match schema ${id} of the registry: ${messageOf(error)}`);
    }
  }

  private async register(name: TopicName): Promise<Buffer> {
    const id = await this.registry.register(`${this.settings.topicPrefix}${name}-value`, topicsByName[name].schema);
    const header = Buffer.alloc(CONFLUENT_HEADER_BYTES);
    header.writeInt32BE(id, 1);
    return header;
  }

  private async readerOf({ codec: { type } }: Topic<unknown>, id: number) {
    try {
      const resolver = type.createResolver(await this.registry.typeOf(id));
      return (body: Buffer): unknown => type.fromBuffer(body, resolver);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new Unreadable(`schema ${id} of the registry cannot be read as ${type.name}: ${messageOf(error)}`);
    }
  }
}
