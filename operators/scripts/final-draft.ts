import type { XmlElement } from "@rgrove/parse-xml";
import { action, type Element, scene, speech } from "./element.js";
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
      const type = paragraph.attributes.Type ?? "General";
      if (!text) return [];
      if (type === "Parenthetical") return [speech(speaker, text.startsWith("(") ? text : `(${text})`)];
      if (/^(?:Dialogue|Lyrics|Singing)$/.test(type)) return [speech(speaker, text)];
      speaker = type === "Character" ? text : null;
      if (/^(?:Scene Heading|New Act|End of Act)$/.test(type)) return [scene];
      return /^(?:Action|General)$/.test(type) ? [action(text)] : [];
    });
}
