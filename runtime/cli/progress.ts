import { figure } from "../figure.js";

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}

/** Shows long work on standard error with its rate and time left. Work that ends quickly shows nothing. */
export class ProgressLine {
  private readonly began = performance.now();
  private shown = this.began;
  private open = false;

  constructor(
    private readonly unit: string,
    private readonly stream: { write(text: string): unknown; isTTY?: boolean } = process.stderr,
  ) {}

  update(done: number, total?: number): void {
    const now = performance.now();
    if (now - this.shown < (this.stream.isTTY ? 500 : 5000)) return;
    this.shown = now;
    const rate = (1000 * done) / (now - this.began);
    const amount = total === undefined ? figure(done) : `${figure(done)} of ${figure(total)}`;
    const left = total === undefined || rate === 0 ? "" : `, ${duration((total - done) / rate)} left`;
    const line = `${amount} ${this.unit}, ${rate < 10 ? rate.toFixed(1) : figure(rate)}/s${left}`;
    this.stream.write(this.stream.isTTY ? `\r${line}\x1b[K` : `${line}\n`);
    this.open = this.stream.isTTY === true;
  }

  clear(): void {
    if (this.open) this.stream.write("\r\x1b[K");
    this.open = false;
  }
}
