const OLDEST_GLIBC = "2.34";

export const PLATFORMS = `macOS, and Linux with glibc ${OLDEST_GLIBC} or later, on x64 or arm64`;

export interface Platform {
  os: string;
  arch: string;
  /** None on musl, as in Alpine. */
  glibc?: string;
}

function thisPlatform(): Platform {
  const { header } = process.report.getReport() as { header: { glibcVersionRuntime?: string } };
  return { os: process.platform, arch: process.arch, glibc: header.glibcVersionRuntime };
}

/** What this machine is, if LMDB and ClickHouse have no binaries for it. */
export function unsupportedPlatform({ os, arch, glibc } = thisPlatform()): string | undefined {
  if (os === "win32") return "Windows, where it runs only in WSL 2";
  if (!["linux", "darwin"].includes(os) || !["x64", "arm64"].includes(arch)) return `${os} on ${arch}`;
  if (os === "darwin") return undefined;
  if (!glibc) return "Linux with no glibc, such as Alpine";
  return glibc.localeCompare(OLDEST_GLIBC, "en", { numeric: true }) < 0 ? `Linux with glibc ${glibc}` : undefined;
}
