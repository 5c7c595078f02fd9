import { expect } from "vitest";
import type { Change } from "../../../operators/archive/stages.js";
import { type PersonaSettings, updatePersonas } from "../../../operators/personas/update-personas.js";
import { memoryStore } from "../../../operators/stream/state-store.js";
import { loadKernel } from "../../../runtime/package-files.js";
import { loadEncoder, loadStarter } from "../../../runtime/personas/shipped.js";
import type { Character, Extraction, Profile } from "../../../schemas/records.js";
import { type Message, type Topic, topics } from "../../../schemas/topics.js";
import { takeTurn } from "../../support/turns.js";

const kernel = loadKernel("personas");
const shippedStarter = loadStarter();
const encoder = loadEncoder();
export const SETTINGS: PersonaSettings = {
  personas: 4,
  topics: 12,
  seed: 1,
  resample: 8,
  settleBudget: 0.1,
  rebuildPersonas: false,
};

export const WITH_STARTER = { ...SETTINGS, personas: 50, topics: 50 };

export const add = (each: Extraction) => topics.extractions.message(each);
export const remove = (document: string, kind = "summary") =>
  topics.extractions.tombstone(JSON.stringify([kind, document]));

/** The stages on compacted topics in memory, with a clock that moves a millisecond whenever it is read. */
export class Stream {
  private readonly current = new Map<string, Message>();
  private stages!: ReturnType<typeof updatePersonas>;
  private state = memoryStore();
  time = 0;

  constructor(
    public settings = SETTINGS,
    earlier: Message[] = [],
  ) {
    this.restart(earlier);
  }

  /** `unseen` reached the log while the role was down. */
  restart(unseen: Message[] = [], isCutOff = () => false): Message[] {
    this.store(unseen);
    this.state = memoryStore();
    this.start();
    const inputs = [...this.current.values()].filter(
      ({ topic }) => !["models", "persona-profiles", "status", "metrics"].includes(topic),
    );
    const items = inputs.map((input) => ({ ...input, waitingSince: null }));
    expect(takeTurn(this.stages, { items, caughtUp: false }).items).toEqual([]);
    return this.answer([], isCutOff);
  }

  /** A restart from a store that was saved after the last turn. */
  resume(): this {
    this.start();
    return this;
  }

  send(inputs: Message[], isCutOff = () => false): Message[] {
    const items = this.store(inputs).map((input) => ({ ...input, waitingSince: 0 }));
    return this.answer(items, isCutOff);
  }

  work(finishing = true, slices = Infinity): Message[] {
    const sent: Message[] = [];
    for (let more = true; more && slices-- > 0;) {
      const turn = takeTurn(this.stages, { idle: true, finishing });
      sent.push(...this.store(turn.items));
      more = turn.busy!;
    }
    return sent;
  }

  values<Value>(topic: Topic<Value>): Value[] {
    return [...this.current.values()].flatMap((each) =>
      each.topic === topic.name && each.value ? [topic.codec.decode(each.value)] : [],
    );
  }

  character(name: string): Character {
    return this.values(topics.characters).find(({ character }) => character === name)!;
  }

  profile(name: string): Profile {
    return this.values(topics.profiles).find((profile) => profile.name === name)!;
  }

  personaOf(kind: string): number {
    return this.values(topics.assignments).find(({ character }) => character === `${kind} 0`)!.persona!;
  }

  private start(): void {
    const found = {
      chunks: this.values(topics.models),
      profiles: this.values(topics.profiles),
      statuses: this.values(topics.status),
    };
    const ports = { store: this.state, kernel, encoder, shippedStarter, now: () => this.time++, warn() {} };
    this.stages = updatePersonas(this.settings, found, ports);
  }

  private answer(items: Change[], isCutOff = () => false): Message[] {
    const turn = takeTurn(this.stages, { items });
    return [...this.store(turn.items), ...(turn.backlog && !isCutOff() ? this.answer([], isCutOff) : [])];
  }

  private store(messages: Message[]): Message[] {
    for (const message of messages) this.current.set(`${message.topic} ${message.key}`, message);
    return messages;
  }
}
