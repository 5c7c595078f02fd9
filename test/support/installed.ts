import { homedir } from "node:os";
import { join } from "node:path";

/** Where the `.ci/install-*` scripts put what they install. */
export const toolCache = process.env.DRAMATIS_CI_CACHE ?? join(homedir(), ".cache/dramatis-ci");
