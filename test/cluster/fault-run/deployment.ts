import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Consumer, type Log, roleInputs } from "../../../pipelines/log.js";
import { reaches } from "../../../pipelines/position.js";
import { openLog } from "../../../runtime/log/open.js";
import { packageFile } from "../../../runtime/package-files.js";
import { settingsSchema } from "../../../runtime/settings/schema.js";
import { Brokers, freePort } from "../brokers.js";
import { Service } from "./service.js";

export const SESSION_SECONDS = 4;
const PATIENCE_MS = 420_000;

/** Three brokers, ClickHouse, two extractors, two persona processes and a sink, with a third extractor in reserve. */
export class Deployment {
  readonly extractors: Service[];
  readonly personas: Service[];
  readonly sink: Service;
  readonly reserve: Service;
  readonly clickhouse: Service;
  readonly clickhouseUrl: string;
  log!: Log;
  private readonly folder = mkdtempSync(join(tmpdir(), "dramatis-faults-"));
  private crash?: Error;

  private constructor(
    readonly brokers: Brokers,
    port: number,
  ) {
    this.clickhouseUrl = `http://127.0.0.1:${port}`;
    const front = [
      "--import",
      "tsx",
      "test/support/clickhouse-front.ts",
      join(this.folder, "clickhouse"),
      String(port),
    ];
    this.clickhouse = new Service("clickhouse", front, (error) => this.fail(error));
    this.extractors = [1, 2].map((number) => this.role("extract", number));
    this.personas = [1, 2].map((number) => this.role("personas", number));
    this.sink = this.role("sink", 1);
    this.reserve = this.role("extract", 3);
  }

  static async create(): Promise<Deployment> {
    const properties = {
      "broker.heartbeat.interval.ms": 500,
      "broker.session.timeout.ms": 4000,
      "leader.imbalance.check.interval.seconds": 5,
    };
    return new Deployment(await Brokers.start(3, { properties }), await freePort());
  }

  get workers(): Service[] {
    return [...this.extractors, ...this.personas, this.sink];
  }

  async start(): Promise<void> {
    this.log = await openLog(
      settingsSchema.parse({ kafka: this.brokers.addresses, kafkaPartitions: 4, kafkaReplicas: 3 }),
    );
    for (const service of [this.clickhouse, ...this.workers]) service.start();
  }

  fail(error: Error): void {
    this.crash ??= error;
  }

  async until(what: string, condition: () => Promise<boolean> | boolean): Promise<void> {
    const deadline = performance.now() + PATIENCE_MS;
    while (!(await condition())) {
      if (this.crash) throw this.crash;
      if (performance.now() > deadline) {
        const logs = this.workers.map(({ name, output }) => `${name}:\n${output.slice(-1500)}`);
        throw new Error(`gave up waiting until ${what}\n${logs.join("\n")}`);
      }
      await sleep(400);
    }
    if (this.crash) throw this.crash;
  }

  /** Waits until each role in turn has committed all that its input holds now. */
  async untilWorkedOff(...roles: Consumer[]): Promise<void> {
    for (const role of roles) {
      const ends = await this.log.ends(roleInputs[role]);
      await this.until(`${role} has caught up`, async () => reaches(await this.log.committed(role), ends));
    }
  }

  async stop(): Promise<void> {
    await Promise.all([...this.workers, this.reserve, this.clickhouse].map((service) => service.end("SIGKILL")));
    await this.log?.close();
    await this.brokers.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private role(role: Consumer, number: number): Service {
    const name = `${role}-${number}`;
    const flags = {
      roles: role,
      data: join(this.folder, name),
      workers: 1,
      kafka: this.brokers.addresses.join(),
      clickhouse: this.clickhouseUrl,
      "kafka-session-seconds": SESSION_SECONDS,
      "kafka-transaction-seconds": 20,
    };
    const args = Object.entries(flags).flatMap(([flag, value]) => [`--${flag}`, String(value)]);
    return new Service(name, [packageFile("dist/runtime/cli/main.js"), "run", ...args], (error) => this.fail(error));
  }
}
