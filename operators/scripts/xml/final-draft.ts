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
  let speaker: string | null = null;
  return named(root, "Content")
    .flatMap(paragraphsOf)
    .flatMap((paragraph): Element[] => {
      const runs = named(paragraph, "Text").map((run) => run.text);
      const text = runs.join("").trim();
      const type = paragraph.attributes.Type?.toLowerCase() ?? "general";
      if (!text) return [];
      if (type === "parenthetical") return [speech(speaker, text.startsWith("(") ? text : `(${text})`)];
      if (/^(?:dialog(?:ue)?|lyrics|singing)$/.test(type)) return [speech(speaker, text)];
      speaker = type === "character" ? text : null;
      if (/^(?:scene heading|new act|end of act)$/.test(type)) return [scene];
      return /^(?:action|general)$/.test(type) ? [action(text)] : [];
    });
}
