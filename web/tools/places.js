// The folders that the tools and the tests work in.

import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const WEB = fileURLToPath(new URL("..", import.meta.url));
export const ROOT = join(WEB, "..");
/** Where web/build leaves the modules and their JavaScript. */
export const GENERATED = join(ROOT, "target/web/generated");
export const SITE = join(ROOT, "target/site");
