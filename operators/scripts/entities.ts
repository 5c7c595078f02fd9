import { createRequire } from "node:module";
import type * as entities from "entities/decode";

const ENTITY = /&#?\w{1,30};/;

let library: typeof entities | undefined;

/** Text with HTML's character references spelled out. Their table is loaded on first use, since few texts hold any. */
export const withoutEntities = (text: string): string =>
  ENTITY.test(text)
    ? (library ??= createRequire(import.meta.url)("entities/decode") as typeof entities).decodeHTMLStrict(text)
    : text;
