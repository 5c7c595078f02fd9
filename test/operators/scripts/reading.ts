import { readScript } from "../../../operators/scripts/read-script.js";
import { asText } from "../../../runtime/extract/conversion/as-text.js";
import { toDocument } from "../../../schemas/document.js";

export const read = async (body: string | Uint8Array, format?: string) =>
  readScript(
    await asText(
      toDocument({ id: "test", format, ...(typeof body === "string" ? { text: body } : { content: body }) }),
    ),
  );

export const speakers = async (body: string | Uint8Array, format?: string) =>
  (await read(body, format)).turns.map(({ speaker }) => speaker);

/** Each turn as "scene speaker: text", with "~" before one that answers nobody. */
export const turns = async (body: string | Uint8Array, format?: string) =>
  (await read(body, format)).turns.map((t) => `${t.scene} ${t.afterGap ? "~" : ""}${t.speaker}: ${t.text}`);

export const lines = (...each: string[]) => each.join("\n");
