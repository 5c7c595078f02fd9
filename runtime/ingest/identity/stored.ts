import type { Log } from "../../../pipelines/log.js";
import { decodeDocument } from "../../../schemas/document.js";
import { InputError } from "../../../schemas/errors.js";
import { documentKey } from "../../../schemas/keys.js";
import type { Document } from "../../../schemas/records.js";
import { documentTopics, type Message, type TopicName } from "../../../schemas/topics.js";
import { checkDocument } from "../readers/check.js";
import type { Identity } from "../items.js";

export interface Address {
  topic: TopicName;
  key: string;
}

export const addressOf = ({ kind, id }: Identity): Address => ({ topic: documentTopics[kind].name, key: id });

/** What the log holds at some keys, as it will be once the messages that were put have been appended. */
export class Stored {
  readonly messages: Message[] = [];

  private constructor(
    private readonly log: Log,
    private readonly current: Map<TopicName, Map<string, Message>>,
  ) {}

  static async at(log: Log, addresses: readonly Address[]): Promise<Stored> {
    const current = new Map<TopicName, Map<string, Message>>();
    for (const topic of new Set(addresses.map((address) => address.topic))) {
      const keys = addresses.filter((address) => address.topic === topic).map(({ key }) => key);
      current.set(topic, await log.lookUp(topic, keys));
    }
    return new Stored(log, current);
  }

  value({ topic, key }: Address): Uint8Array | undefined {
    return this.current.get(topic)?.get(key)?.value ?? undefined;
  }

  /** Undefined too for a record that is no document. */
  document(identity: Identity): Document | undefined {
    const value = this.value(addressOf(identity));
    try {
      return value && decodeDocument(value);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  /** Whether a good revision stands under this identity, or will once it is extracted. */
  async stands({ kind, id }: Identity): Promise<boolean> {
    const document = this.document({ kind, id });
    if (document && (await checkDocument(id, document, { kind, defaultId: false })).type === "document") return true;
    return (await this.log.lookUp("extractions", [documentKey({ kind, document: id })])).size > 0;
  }

  put(message: Message & Address): void {
    this.messages.push(message);
    this.current.get(message.topic)!.set(message.key, message);
  }
}
