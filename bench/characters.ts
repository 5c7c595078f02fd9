import growth from "./characters/growth.js";
import pronouns from "./characters/pronouns.js";
import type { Row } from "./row.js";

/** Each part also runs alone, as in `npm run bench -- characters/pronouns`. */
export default (): Row[] => [...pronouns(), ...growth()];
