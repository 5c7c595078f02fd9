import type { XmlElement } from "@rgrove/parse-xml";
import { action, type Element, scene, speech } from "../element.js";
import { childrenOf } from "./xml.js";

const named = (parent: XmlElement, name: string) => childrenOf(parent).filter((child) => child.name === name);

/** In order, with the two sides of dual dialogue one after the other. */
const paragraphsOf = (parent: XmlElement): XmlElement[] =>
  named(parent, "Paragraph").flatMap((paragraph) => [
    paragraph,
    ...named(paragraph, "DualDialogue").flatMap(paragraphsOf),
  ]);

export function readFinalDraft(root: XmlElement): Element[] {
  const elements: Element[] = [];
  let open: { label: string | null; text: string } | undefined;
  for (const paragraph of named(root, "Content").flatMap(paragraphsOf)) {
    const runs = named(paragraph, "Text").map((run) => run.text);
    const text = runs.join("").trim();
    const type = paragraph.attributes.Type?.toLowerCase() ?? "general";
    if (!text) continue;
    if (/^(?:parenthetical|dialog(?:ue)?|lyrics|singing)$/.test(type)) {
      open ??= { label: null, text: "" };
      open.text += type === "parenthetical" && !text.startsWith("(") ? `(${text})\n` : `${text}\n`;
      continue;
    }
    if (open) elements.push(speech(open.label, open.text));
    open = type === "character" ? { label: text, text: "" } : undefined;
    if (/^(?:scene heading|new act|end of act)$/.test(type)) elements.push(scene);
    else if (/^(?:action|general)$/.test(type)) elements.push(action(text));
  }
  return open ? [...elements, speech(open.label, open.text)] : elements;
}
