import { workNamed } from "../metadata/series.js";
import { addressIn, originKeys } from "./origins.js";
import type { Ruling } from "./ownership.js";
import { addressOf, kindAt, type Stored } from "./stored.js";

/** Whether a cast can name anyone. One for a series may come before its episodes, but one for a work may not. */
export async function rulingOnCast(series: string, stored: Stored): Promise<Ruling> {
  const { kind, id = series } = workNamed(series) ?? {};
  const addresses = [addressOf("script", id), addressOf("summary", id)];
  await stored.load(addresses);
  await stored.loadOrigins([originKeys.series(series)]);
  const first = stored.origin(originKeys.series(series));
  if (first && addressIn(first).topic !== "casts") return { allowed: true };
  const works = addresses.filter((address) => stored.value(address));
  const work = works.find((address) => kindAt(address) === kind) ?? works[0];
  if (!work) {
    if (kind) return { allowed: false, remark: `no ${kind} has the id "${id}": ingest the work first` };
    return {
      allowed: true,
      remark: `no file of the series "${series}" has been ingested yet, so it names nobody for now`,
    };
  }
  const scope = stored.document(work)?.series ?? `${kindAt(work)}:${id}`;
  if (scope === series) return { allowed: true };
  return { allowed: false, remark: `it would name nobody: for the ${kindAt(work)} "${id}", give --series "${scope}"` };
}
