import { closeSync, openSync } from "node:fs";
import { devNull } from "node:os";
import { isatty } from "node:tty";

/** The embedded ClickHouse takes whatever waits on standard input for more rows of an insert, and then fails. */
export function releaseStandardInput(): void {
  if (isatty(0)) return;
  closeSync(0);
  openSync(devNull, "r");
}
