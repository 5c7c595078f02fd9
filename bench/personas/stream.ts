import { of } from "rxjs";
import { resolveAll } from "../../operators/archive/resolve-all.js";
import type { Change } from "../../operators/archive/stages.js";
import { type PersonaSettings, updatePersonas } from "../../operators/personas/update-personas.js";
import { memoryStore } from "../../operators/stream/state-store.js";
import type { Stage, Turn } from "../../operators/stream/turns.js";
import type { PersonaModel } from "../../operators/personas/sampler/model.js";
import { Perplexity } from "../../operators/personas/sampler/perplexity.js";
import { Sampler } from "../../operators/personas/sampler/sampler.js";
import { fromChunks } from "../../operators/personas/sampler/stored-model.js";
import { bagsOf } from "../../operators/personas/sampler/document-bags.js";
import { chunksOf } from "../../operators/lists.js";
import { loadEncoder, loadStarter } from "../../runtime/personas/shipped.js";
import { settingsSchema } from "../../runtime/settings/schema.js";
import type { Extraction } from "../../schemas/records.js";
import { type Message, type Topic, topics } from "../../schemas/topics.js";
import { cpuSeconds } from "../timing.js";
import { kernel } from "./scores.js";

export const starter = loadStarter();

const DOCUMENTS_PER_SECOND = 100;

/** The stages of the `personas` role, on a clock that counts its CPU time and skips the waits between documents. */
export class Stream {
  private readonly stages: Stage<Change, Message>;
  private readonly published = new Map<string, Message>();
  private waited = 0;

  constructor(settings: Partial<PersonaSettings>, encoder = loadEncoder()) {
    const found = { statuses: [], chunks: [], profiles: [] };
    const ports = {
      store: memoryStore(),
      kernel,
      encoder,
      shippedStarter: starter,
      now: () => this.now(),
      warn: console.error,
    };
    this.stages = updatePersonas(settingsSchema.parse(settings), found, ports);
    this.take({});
  }

  send(extractions: Extraction[]): this {
    for (const second of chunksOf(extractions, DOCUMENTS_PER_SECOND)) {
      const timestamp = this.now();
      const changes = second.map((each) => ({ ...topics.extractions.message(each), waitingSince: timestamp }));
      for (let more = this.take({ items: changes }); more;) more = this.take({});
      while (this.take({ idle: true }) && this.now() < timestamp + 1000);
      this.waited += Math.max(0, timestamp + 1000 - this.now());
    }
    return this;
  }

  /** As the end of `run --until-idle` does. */
  settle(): this {
    while (this.take({ idle: true, finishing: true }));
    return this;
  }

  values<Value>(topic: Topic<Value>): Value[] {
    return [...this.published.values()].flatMap((each) =>
      each.topic === topic.name && each.value ? [topic.codec.decode(each.value)] : [],
    );
  }

  get model(): PersonaModel {
    return fromChunks(this.values(topics.models))!.model;
  }

  private now(): number {
    return this.waited + Math.round(1000 * cpuSeconds());
  }

  /** Says whether the stages want another turn. They are synchronous. */
  private take(turn: Partial<Turn<Change>>): boolean {
    let isBusy = false;
    of({ items: [], caughtUp: true, idle: false, finishing: false, ...turn })
      .pipe(this.stages)
      .subscribe(({ items, busy, backlog }) => {
        for (const message of items) this.published.set(`${message.topic} ${message.key}`, message);
        isBusy = Boolean(turn.idle ? busy : backlog);
      });
    return isBusy;
  }
}

/** Per tuple, of documents that the model has not seen. */
export function perplexityOf(model: PersonaModel, unseen: Extraction[]): number {
  const sampler = new Sampler(kernel, { shape: model.shape, seed: 0, starter: model });
  const perplexity = new Perplexity();
  for (const document of resolveAll(unseen).flatMap(({ documents }) => documents)) {
    sampler.weigh(sampler.store(bagsOf(document, document.read())), (posterior) => perplexity.add(posterior));
  }
  return perplexity.value;
}
