import { knownFormat } from "../../../operators/scripts/formats.js";
import { checkedText, decodeText } from "../../../operators/scripts/text-of.js";
import type { Document } from "../../../schemas/records.js";

export type Body = Pick<Document, "text" | "content" | "format" | "encoding">;

async function convertedText({ text, content, format: name, encoding }: Body): Promise<string | undefined> {
  const format = knownFormat(name);
  if (format === "html") {
    const { pageText } = await import("../../../operators/scripts/html/page.js");
    return pageText(checkedText(text ?? decodeText(content!, encoding)));
  }
  if (!content || (format !== "pdf" && format !== "docx" && format !== "xlsx")) return undefined;
  const result = await (await import("./converter.js")).convert(format, content);
  return typeof result === "string" ? result : result.map(({ csv }) => csv).join("\n");
}

/** A PDF, a web page or an office file becomes its text, which is far smaller. Any other document stays as it is. */
export async function asText<Each extends Body>(document: Each): Promise<Each> {
  const text = await convertedText(document);
  if (text === undefined) return document;
  const format = knownFormat(document.format) === "xlsx" ? "csv" : null;
  return { ...document, text, content: null, format, encoding: null };
}
