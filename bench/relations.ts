import paperRecipe from "./relations/paper-recipe.js";
import plays from "./relations/plays.js";
import starTrek from "./relations/star-trek.js";
import type { Row } from "./row.js";

export default async function relations(): Promise<Row[]> {
  return [...(await starTrek()), ...(await plays()), ...(await paperRecipe())];
}
