import type { XmlElement } from "@rgrove/parse-xml";
import { action, type Element, scene, speech } from "../element.js";
import { squeeze } from "../lines.js";
import { childrenOf, descendants, isText, nameOf } from "./xml.js";

const UNSPOKEN = new Set(["speaker", "stage", "note", "head", "fw", "del", "sic", "orig", "rdg", "figure"]);
const APART = new Set(["l", "lg", "p", "ab", "lb", "s", "forename", "surname", "roleName", "addName", "nameLink"]);
const OUTSIDE_THE_PLAY = new Set(["teiHeader", "standOff", "castList", "titlePage", "note", "back"]);

function wordsOf(parent: XmlElement): string {
  const parts = parent.children.map((node) => {
    if (isText(node)) return node.text;
    if (!("children" in node)) return "";
    if (node.attributes.break === "no" || (nameOf(node) === "abbr" && nameOf(parent) === "choice")) return "";
    if (UNSPOKEN.has(nameOf(node))) return " ";
    return APART.has(nameOf(node)) ? ` ${wordsOf(node)} ` : wordsOf(node);
  });
  return parts.join("");
}

/** The names of the list of persons and groups, by the "#id" that speeches refer to. */
function personsOf(root: XmlElement): Map<string, string> {
  const persons = descendants(root, "person", "personGrp", "org", "role").map((person): [string, string] => [
    `#${person.attributes["xml:id"]}`,
    squeeze(wordsOf(descendants(person, "persName", "orgName", "name")[0] ?? person)),
  ]);
  return new Map(persons.filter(([, name]) => name));
}

/** Whether a label such as "Ham." ends in a word that was cut short. */
function abbreviates(printed: string, name: string): boolean {
  const lastWord = printed.slice(printed.lastIndexOf(" ") + 1, -1).toUpperCase();
  return printed.endsWith(".") && !name.toUpperCase().split(" ").includes(lastWord);
}

export function readTei(root: XmlElement): Element[] {
  const persons = personsOf(root);
  const printedFor = new Map<string, string>();

  /** The printed label, unless it is missing or is an abbreviation that the list of persons spells out. */
  function labelOf(sp: XmlElement): string | null {
    const ids = (sp.attributes.who?.match(/[^\s#]+/g) ?? []).map((id) => `#${id}`);
    const printed = squeeze(descendants(sp, "speaker").map(wordsOf)[0] ?? "").replace(/,? \.$|,$/, "");
    const names = ids.map((id) => printedFor.get(id) ?? persons.get(id) ?? id.slice(1));
    if (!printed) return names.join(" & ") || null;
    // Of several who speak together, "Ros. & Guil." abbreviates each.
    const isListed = ids.length > 1 && ids.every((id) => persons.has(id));
    if (ids.length !== 1) return isListed && /\p{L}\. ?(?:&|and|,)/u.test(printed) ? names.join(" & ") : printed;
    const listed = persons.get(ids[0]!);
    const known = printedFor.get(ids[0]!)?.replace(/,.*|\.$/, "");
    // Words in lower case after a known name, as in "PHÈDRE seule", are a direction.
    if (known && printed.startsWith(known) && /^,? \p{Ll}/u.test(printed.slice(known.length))) return known;
    const label = listed && abbreviates(printed, listed) ? listed : printed;
    printedFor.set(ids[0]!, label);
    return label;
  }

  function read(element: XmlElement): Element[] {
    const name = nameOf(element);
    if (OUTSIDE_THE_PLAY.has(name)) return [];
    if (name === "stage") return [action(element.text)];
    if (name === "sp") {
      // The brackets of printed verse hold spoken words: directions have their own element.
      const words = wordsOf(element).replace(/[()[\]]/g, "");
      return [speech(labelOf(element), words), ...descendants(element, "stage").flatMap(read)];
    }
    return [...(/^div\d?$/.test(name) ? [scene] : []), ...childrenOf(element).flatMap(read)];
  }
  return read(root);
}
