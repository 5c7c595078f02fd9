import { expect, test } from "vitest";
import { nameBlanker } from "../../../../operators/relations/paper/blank-names.js";
import { BLANK } from "../../../../operators/relations/paper/example.js";

test.each([
  [["MARA"], "Mara, that is Mara's boat.", "_, that is _'s boat."],
  [["DELACROIX", "O'HARA"], "Ask De La Croix or O’Hara.", "Ask _ or _."],
  [["WILL"], "Will you? I will, WILL.", "_ you? I will, _."],
  [["MARA"], "where is mara", "where is _"],
  [["CAPTAIN MARA VOSS"], "Captain Voss to Marazion.", "Captain _ to Marazion."],
  [["THE FERRYMAN"], "The Ferryman waits.", "The _ waits."],
  [["ZOË", "A.*(B"], "Zoë is here.", "_ is here."],
  [["42"], "Nothing to hide.", "Nothing to hide."],
])("with the speakers %j, %j becomes %j", (names, text, blanked) => {
  expect(nameBlanker(names)(text).replaceAll(BLANK, "_")).toBe(blanked);
});
