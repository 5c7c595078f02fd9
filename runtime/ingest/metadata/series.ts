import type { Kind } from "../../../schemas/records.js";
import type { Item } from "../items.js";

/** Equal for the spellings of a series' name that differ only in case, accents, spaces or punctuation. */
export function seriesKey(name: string): string {
  const plain = name
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .toLowerCase()
    .replaceAll("&", "and");
  // "Room 1 1" is not "Room 11".
  return plain.replace(/(?<=\d)[^\p{L}\p{M}\d]+(?=\d)|([^\p{L}\p{M}\d]+)/gu, (_, gap) => (gap ? "" : " ")) || name;
}

/** The one work that a cast's series stands for, when it is a scope such as `summary:52549`. */
export function workNamed(series: string): { kind: Kind; id: string } | undefined {
  const [, kind, id] = /^(script|summary):(.+)/s.exec(series) ?? [];
  return id === undefined ? undefined : { kind: kind as Kind, id };
}

export function seriesOf(item: Item): string | undefined {
  const series = item.type === "cast" ? item.cast.series : item.type === "document" ? item.document.series : null;
  return series === null || workNamed(series) ? undefined : series;
}

/** The item under another spelling of its series. A default id follows it. */
export function respelled<Each extends Item>(item: Each, series: string): Each {
  const written = seriesOf(item);
  if (written === series) return item;
  if (item.type === "cast") return { ...item, cast: { ...item.cast, series } };
  if (item.type !== "document") return item;
  const { id } = item.document;
  const follows = item.defaultId && `${id}/`.startsWith(`${written}/`);
  return { ...item, document: { ...item.document, series, id: follows ? series + id.slice(written!.length) : id } };
}

/** Gives each document's series the spelling that it first had. */
export function firstSpellings(): (item: Item) => Item {
  const spellings = new Map<string, string>();
  return (item) => {
    const written = item.type === "document" && seriesOf(item);
    if (!written) return item;
    const key = seriesKey(written);
    return respelled(item, spellings.get(key) ?? spellings.set(key, written).get(key)!);
  };
}
