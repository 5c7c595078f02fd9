import { parseXml, XmlElement, type XmlNode, XmlText } from "@rgrove/parse-xml";
import { InputError, messageOf } from "../../../schemas/errors.js";
import { withoutEntities } from "../entities.js";
import { readerLimits } from "../limits.js";

const tooDeep = () => new InputError(`its elements are nested past the limit of ${readerLimits.nesting} levels`);

export const childrenOf = (parent: XmlElement): XmlElement[] =>
  parent.children.filter((child) => child instanceof XmlElement);

/** Without a namespace prefix. */
export const nameOf = (element: XmlElement): string => element.name.slice(element.name.indexOf(":") + 1);

/** Whatever its namespace prefix. */
export const attributeOf = ({ attributes }: XmlElement, name: string): string | undefined =>
  Object.entries(attributes).find(([key]) => key === name || key.endsWith(`:${name}`))?.[1];

/** The outermost elements with these names. */
export function descendants(parent: XmlElement, ...names: string[]): XmlElement[] {
  return childrenOf(parent).flatMap((child) => (names.includes(nameOf(child)) ? child : descendants(child, ...names)));
}

export const isText = (node: XmlNode): node is XmlText => node instanceof XmlText;

function checkDepth(element: XmlElement, depth: number): void {
  if (depth > readerLimits.nesting) throw tooDeep();
  for (const child of childrenOf(element)) checkDepth(child, depth + 1);
}

/** Older editions leave names such as &mdash; to a DTD. They are those of HTML. */
function resolveUndefinedEntity(entity: string): string | undefined {
  const character = withoutEntities(entity);
  return character === entity ? undefined : character;
}

/** The root element. The parser reads no DTD, so it expands no declared entity and opens no other file. */
export function rootOf(text: string): XmlElement {
  let root: XmlElement;
  try {
    root = parseXml(text.trimStart(), { resolveUndefinedEntity }).root!;
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep();
    throw new InputError(`it is not well-formed XML: ${messageOf(error).split("\n")[0]}; repair it or export it again`);
  }
  checkDepth(root, 1);
  return root;
}
