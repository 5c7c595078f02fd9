import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { packageFile } from "../../runtime/package-files.js";
import { unsupportedPlatform } from "../../runtime/platform.js";
import { temporaryFolder } from "../support/folders.js";

test.each([
  [{ os: "linux", arch: "x64", glibc: "2.34" }, undefined],
  [{ os: "darwin", arch: "arm64" }, undefined],
  [{ os: "linux", arch: "x64", glibc: "2.4" }, "Linux with glibc 2.4"],
  [{ os: "linux", arch: "arm64" }, expect.stringContaining("Alpine")],
  [{ os: "linux", arch: "s390x", glibc: "2.39" }, "linux on s390x"],
  [{ os: "win32", arch: "x64" }, expect.stringContaining("WSL")],
])("the platform %o", (platform, name) => expect(unsupportedPlatform(platform)).toEqual(name));

test("too little address space for WebAssembly is named", async () => {
  const run = [packageFile("dist/runtime/cli/main.js"), "run", "--until-idle", "--data", temporaryFolder()];
  const limited = promisify(execFile)("sh", ["-c", 'ulimit -v 8000000; exec "$@"', "sh", process.execPath, ...run]);
  await expect(limited).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^dramatis: .*ulimit -v.*\n$/m),
  });
});
