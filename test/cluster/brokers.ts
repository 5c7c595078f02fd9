import { type ChildProcess, execFile, spawn } from "node:child_process";
import { randomBytes, randomInt } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { toolCache } from "../support/installed.js";

/** These JVMs are short-lived and share two cores, so they do no optimising and no checking of classes. */
const JAVA = [
  "-Xmx384m",
  "-XX:TieredStopAtLevel=1",
  "-XX:+UseSerialGC",
  "-XX:-UsePerfData",
  "-XX:+UnlockDiagnosticVMOptions",
  "-XX:-BytecodeVerificationRemote",
];

const ZOOKEEPER = -1;

type Properties = Record<string, string | number | boolean>;

/** From below the range of outgoing connections, which could otherwise take a port while its server restarts. */
export async function freePort(): Promise<number> {
  const port = randomInt(10_000, 32_000);
  const server = createServer().listen(port, "127.0.0.1");
  try {
    await once(server, "listening");
  } catch {
    return freePort();
  }
  await once(server.close(), "close");
  return port;
}

const freeAddresses = (count: number) =>
  Promise.all(Array.from({ length: count }, async () => `127.0.0.1:${await freePort()}`));

export interface BrokerOptions {
  /** Ports of further listeners, by a name whose protocol is in `properties`. */
  listeners?: Record<string, number>;
  properties?: Properties;
  propertiesOf?(node: number, listeners: string): Properties;
  formatArguments?: string[];
  /** Kafka 3.6 on ZooKeeper, in place of 4.1 on KRaft. */
  onZooKeeper?: boolean;
}

/** Real Apache Kafka brokers on loopback. On KRaft, each is also a controller. */
export class Brokers {
  private readonly folder = mkdtempSync(join(tmpdir(), "dramatis-kafka-"));
  private readonly running = new Map<number, ChildProcess>();

  private constructor(
    readonly addresses: string[],
    private readonly java: string[],
  ) {
    process.once("exit", () => this.running.forEach((child) => child.kill("SIGKILL")));
  }

  static async start(count: number, options: BrokerOptions = {}): Promise<Brokers> {
    const libs = join(toolCache, `kafka-${options.onZooKeeper ? "3.6.2" : "4.1.1"}/libs`);
    if (!existsSync(libs)) throw new Error("Kafka is not installed: run .ci/install-kafka");
    const brokers = new Brokers(await freeAddresses(count), [...JAVA, `--class-path=${libs}/*`]);
    try {
      await (options.onZooKeeper ? brokers.prepareZooKeeper(options) : brokers.prepareKRaft(options));
      await Promise.all(brokers.addresses.map((_, node) => brokers.launch(node)));
    } catch (error) {
      await brokers.stop();
      throw error;
    }
    return brokers;
  }

  /** Resolves once the broker takes requests. */
  launch(node: number): Promise<void> {
    return this.run(
      node,
      ["kafka.Kafka", this.propertiesFile(node)],
      /Kafka Server started|KafkaServer id=\d+\] started/,
    );
  }

  signal(node: number, signal: "SIGSTOP" | "SIGCONT"): void {
    if (!this.running.get(node)!.kill(signal)) throw new Error(`broker ${node} has ended unasked`);
  }

  async kill(node: number): Promise<void> {
    const child = this.running.get(node);
    this.running.delete(node);
    if (child?.exitCode === null && child.kill("SIGKILL")) await once(child, "exit");
  }

  async areInSync(): Promise<boolean> {
    const { stdout } = await promisify(execFile)("kcat", ["-L", "-J", "-m", "60", "-b", this.addresses.join()]);
    const topics: Array<{ partitions: Array<{ isrs: unknown[] }> }> = JSON.parse(stdout).topics;
    return topics.every(({ partitions }) => partitions.every(({ isrs }) => isrs.length === this.addresses.length));
  }

  async stop(): Promise<void> {
    await Promise.all([...this.running.keys()].map((node) => this.kill(node)));
    rmSync(this.folder, { recursive: true, force: true });
  }

  private propertiesFile(node: number): string {
    return join(this.folder, `${node}.properties`);
  }

  private run(node: number, args: string[], started: RegExp): Promise<void> {
    const child = spawn("java", [...this.java, ...args], { stdio: ["ignore", "ignore", "pipe"] });
    this.running.set(node, child);
    let recent = "";
    return new Promise((resolve, reject) => {
      child.stderr.on("data", (text) => {
        recent = recent.slice(-8000) + text;
        if (started.test(recent)) resolve();
      });
      child.once("error", reject).once("exit", () => reject(new Error(`${args[0]} ${node} ended:\n${recent}`)));
    });
  }

  private async prepareZooKeeper(options: BrokerOptions): Promise<void> {
    const port = await freePort();
    const properties = { clientPortAddress: "127.0.0.1", clientPort: port, dataDir: this.folder };
    this.writeProperties(ZOOKEEPER, { ...properties, "admin.enableServer": false, maxSessionTimeout: 120_000 });
    const main = "org.apache.zookeeper.server.ZooKeeperServerMain";
    await this.run(ZOOKEEPER, [main, this.propertiesFile(ZOOKEEPER)], /binding to port/);
    for (const node of this.addresses.keys()) {
      const zooKeeper = { "zookeeper.connect": `127.0.0.1:${port}`, "zookeeper.session.timeout.ms": 120_000 };
      this.writeProperties(node, { ...this.propertiesOf(node, options), ...zooKeeper });
    }
  }

  private async prepareKRaft(options: BrokerOptions): Promise<void> {
    const controllers = await freeAddresses(this.addresses.length);
    const clusterId = Buffer.concat([Buffer.from("d"), randomBytes(15)]).toString("base64url");
    const format = async (controller: string, node: number) => {
      const properties = this.propertiesOf(node, options);
      this.writeProperties(node, {
        ...properties,
        "process.roles": "broker,controller",
        listeners: `${properties.listeners},CONTROLLER://${controller}`,
        "controller.listener.names": "CONTROLLER",
        "controller.quorum.voters": controllers.map((address, id) => `${id}@${address}`).join(),
      });
      const args = ["format", "-t", clusterId, "-c", this.propertiesFile(node), ...(options.formatArguments ?? [])];
      await promisify(execFile)("java", [...this.java, "kafka.tools.StorageTool", ...args]);
    };
    await Promise.all(controllers.map(format));
  }

  private writeProperties(node: number, properties: Properties): void {
    const lines = Object.entries(properties).map(([name, value]) => `${name}=${value}\n`);
    writeFileSync(this.propertiesFile(node), lines.join(""));
  }

  private propertiesOf(node: number, options: BrokerOptions): Properties {
    const replicas = this.addresses.length;
    const further = Object.entries(options.listeners ?? {}).map(([name, port]) => `${name}://127.0.0.1:${port}`);
    const listeners = [`PLAINTEXT://${this.addresses[node]}`, ...further].join();
    return {
      "node.id": node,
      "log.dirs": join(this.folder, String(node)),
      listeners,
      "advertised.listeners": listeners,
      "offsets.topic.replication.factor": replicas,
      "transaction.state.log.replication.factor": replicas,
      "transaction.state.log.min.isr": Math.min(2, replicas),
      // The rest only makes a broker smaller or quicker to react. Message limits stay at their defaults.
      "offsets.topic.num.partitions": 3,
      "transaction.state.log.num.partitions": 3,
      "group.initial.rebalance.delay.ms": 0,
      "group.min.session.timeout.ms": 1000,
      "transaction.abort.timed.out.transaction.cleanup.interval.ms": 500,
      "log.cleaner.dedupe.buffer.size": 8 << 20,
      "log.cleaner.backoff.ms": 1000,
      "log.index.size.max.bytes": 1 << 18,
      "num.io.threads": 4,
      "num.network.threads": 2,
      ...options.properties,
      ...options.propertiesOf?.(node, listeners),
    };
  }
}
