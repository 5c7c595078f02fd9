import paperRecipe from "./relations/paper-recipe.js";
import type { Row } from "./row.js";

export default async function relations(): Promise<Row[]> {
  return paperRecipe();
}
