import { once } from "node:events";
import { connect, createServer, type Server, type Socket } from "node:net";

/** A network link to servers on loopback, as a proxy for each. */
export class Link {
  private readonly servers: Server[] = [];
  private readonly sockets = new Set<Socket>();
  private isCut = false;
  private isTearing = false;

  async carry(port: number, toPort: number): Promise<void> {
    const server = createServer({ noDelay: true }, (near) => {
      const far = connect({ port: toPort, host: "127.0.0.1", noDelay: true });
      this.relay(near, far);
      this.relay(far, near);
    });
    this.servers.push(server);
    await once(server.listen(port, "127.0.0.1"), "listening");
  }

  /** Nothing passes and nothing is refused. What was sent meanwhile arrives late, when the link is mended. */
  cut(): void {
    this.isCut = true;
    for (const socket of this.sockets) socket.pause();
  }

  /** Every connection breaks in the middle of the next thing that it carries. */
  tear(): void {
    this.isTearing = true;
  }

  mend(): void {
    this.isCut = this.isTearing = false;
    for (const socket of this.sockets) socket.resume();
  }

  close(): void {
    for (const socket of this.sockets) socket.destroy();
    for (const server of this.servers) server.close();
  }

  private relay(from: Socket, to: Socket): void {
    this.sockets.add(from);
    from.on("data", (bytes) => {
      if (to.writableEnded) return;
      // Some whole requests still pass, so that answers are torn too.
      if (this.isTearing && bytes.length % 3 > 0) to.end(bytes.subarray(0, bytes.length >> 1));
      else to.write(bytes);
    });
    from.on("error", () => {});
    from.on("close", () => {
      this.sockets.delete(from);
      to.end();
    });
    if (this.isCut) from.pause();
  }
}
