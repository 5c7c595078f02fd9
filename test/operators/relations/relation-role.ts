import { interval, lastValueFrom, of, tap, toArray } from "rxjs";
import { extractDocument } from "../../../operators/extract-document.js";
import {
  type RelationPorts,
  type RelationSettings,
  updateRelations,
} from "../../../operators/relations/update-relations.js";
import { memoryStore } from "../../../operators/stream/state-store.js";
import { inTurns } from "../../../operators/stream/turns.js";
import { loadParser } from "../../../runtime/parser-weights.js";
import { CheckpointFolder } from "../../../runtime/relations/checkpoints.js";
import { LocalTrainer } from "../../../runtime/relations/local-trainer.js";
import { shippedModel } from "../../../runtime/relations/shipped-model.js";
import { trainerSetup } from "../../../runtime/relations/trainer-setup.js";
import { settingsSchema } from "../../../runtime/settings/schema.js";
import { type DocumentInput, toDocument } from "../../../schemas/document.js";
import { documentKey } from "../../../schemas/keys.js";
import type { Extraction, Kind, RelationEmbedding } from "../../../schemas/records.js";
import { type Message, type Topic, topics } from "../../../schemas/topics.js";
import { temporaryFolder } from "../../support/folders.js";

let parser: ReturnType<typeof loadParser> | undefined;

export const extracted = (kind: Kind, input: DocumentInput) =>
  extractDocument(toDocument(input), kind, (parser ??= loadParser()));

export const added = (...extractions: Extraction[]) => extractions.map((each) => topics.extractions.message(each));

export const removed = (extraction: Extraction) => topics.extractions.tombstone(documentKey(extraction));

/** The role's stages on a compacted log in memory, with the real trainer in this process. */
export class RelationRole {
  readonly log = new Map<string, Message>();
  readonly settings: RelationSettings;
  ports: RelationPorts;
  private stages?: ReturnType<typeof updateRelations>;

  constructor(chosen: object = {}) {
    const settings = (this.settings = settingsSchema.parse({ backend: "wasm", ...chosen }));
    const setup = trainerSetup(settings, temporaryFolder());
    this.ports = {
      store: memoryStore(),
      shipped: shippedModel(),
      trainer: new LocalTrainer(setup),
      checkpoints: new CheckpointFolder(setup),
      checkSettings: false,
      untilIdle: true,
      now: Date.now,
      warn: () => {},
    };
  }

  append(messages: Message[]): void {
    for (const message of messages) {
      if (message.value) this.log.set(message.topic + message.key, message);
      else this.log.delete(message.topic + message.key);
    }
  }

  /** The next input is answered by a role that has lost its store, and reads the whole log. */
  restart(): this {
    this.stages = undefined;
    this.ports = { ...this.ports, store: memoryStore() };
    return this;
  }

  /** Answers the input, and gives the commits. A round runs only when `finishing`. */
  async answer(input: Message[], { finishing = false, commits = Infinity } = {}): Promise<Message[][]> {
    const isStart = !this.stages;
    this.append(input);
    const found = { archetypes: this.current(topics.relationArchetypes), statuses: this.current(topics.status) };
    this.stages ??= updateRelations(this.settings, found, this.ports);
    const replayed = [...this.log.values()].filter(
      ({ topic }) => !/^(status|metrics|relation-archetypes)$/.test(topic),
    );
    const items = (isStart ? replayed : input).map((message) => ({ ...message, waitingSince: null }));
    const withoutEnd = tap((turn: any) => void (turn.finishing &&= finishing));
    const stages = (turns: any) => {
      let wasFinishing = false;
      return turns.pipe(
        tap((turn: any) => (wasFinishing = turn.finishing)),
        withoutEnd,
        this.stages!,
        tap((turn: any) => (turn.finishing = wasFinishing)),
      );
    };
    const batches = of({ items, progress: { position: {}, bytes: 0, caughtUp: true } }).pipe(
      inTurns({ ticks: interval(5), stopping: new AbortController().signal }, stages),
      toArray(),
    );
    const all = (await lastValueFrom(batches)).map(({ items }: any) =>
      items.filter(({ topic }: Message) => topic !== "metrics"),
    );
    const made = all.filter(({ length }) => length > 0).slice(0, commits);
    this.append(made.flat());
    return made;
  }

  current<Value>({ name, codec }: Topic<Value>): Value[] {
    const own = [...this.log]
      .filter(([, { topic }]) => topic === name)
      .sort(([one], [other]) => (one < other ? -1 : 1));
    return own.map(([, { value }]) => codec.decode(value!));
  }

  get records(): RelationEmbedding[] {
    return this.current(topics.relationEmbeddings);
  }

  get status() {
    return this.current(topics.status)[0]!;
  }

  pair(subject: string, object: string, document: string | null = null): RelationEmbedding {
    return this.records.find(
      (each) => each.subject === subject && each.object === object && each.document === document,
    )!;
  }
}
