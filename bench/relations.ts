import kinds from "./relations/kinds.js";
import paperRecipe from "./relations/paper-recipe.js";
import rounds from "./relations/rounds.js";
import turningPoints from "./relations/turning-points.js";
import type { Row } from "./row.js";

export default async function relations(): Promise<Row[]> {
  return [...(await kinds()), ...(await turningPoints()), ...(await rounds()), ...(await paperRecipe())];
}
