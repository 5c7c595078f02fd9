import { createWriteStream, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { InputError, messageOf } from "../../schemas/errors.js";

const HUB_NAME = /^(?:\w[\w.-]*\/)?\w[\w.-]*$/;
const ANSWER_MS = 30_000;

async function download(repo: string, path: string, file: string): Promise<void> {
  const { downloadFile, HUB_URL } = await import("@huggingface/hub");
  const url = `${process.env.HF_ENDPOINT || HUB_URL}/${repo}/resolve/main/${path}`;
  const accessToken = process.env.HF_TOKEN || undefined;
  // The client would ask for the file's first byte to learn these, which some mirrors answer without an ETag.
  const headers = { "accept-encoding": "identity", ...(accessToken && { authorization: `Bearer ${accessToken}` }) };
  const head = await fetch(url, { method: "HEAD", headers, signal: AbortSignal.timeout(ANSWER_MS) });
  if (!head.ok) throw new Error(`the server answered ${head.status}`);
  const downloadInfo = { url, size: Number(head.headers.get("content-length")), etag: head.headers.get("etag") ?? "" };
  const blob = await downloadFile({ repo, path, accessToken, downloadInfo });
  // Another process may be fetching the same file, and must never see half of it.
  const draft = `${file}.${process.pid}.draft`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    await pipeline(blob!.stream(), createWriteStream(draft, { flush: true }));
    if (statSync(draft).size < downloadInfo.size) throw new Error("the download was cut short");
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
  // Those of processes that were killed. One that is still alive fails to rename its draft, and finds the file.
  const drafts = readdirSync(dirname(file)).filter((name) => name.startsWith(`${path}.`) && name.endsWith(".draft"));
  for (const name of drafts) rmSync(join(dirname(file), name), { force: true });
}

/** Where the files of a Hugging Face name are kept. */
export const checkpointFolder = (name: string, cache: string): string => join(cache, name);

/** The path of one file of a checkpoint, which is a folder or a Hugging Face name. A file is downloaded only once. */
export async function checkpointFile(checkpoint: string, path: string, cache: string): Promise<string> {
  if (existsSync(checkpoint)) {
    if (!existsSync(join(checkpoint, path))) throw new InputError(`the checkpoint folder ${checkpoint} has no ${path}`);
    return join(checkpoint, path);
  }
  if (!HUB_NAME.test(checkpoint)) throw new InputError(`${checkpoint} is neither a folder nor a Hugging Face name`);
  const file = join(checkpointFolder(checkpoint, cache), path);
  try {
    if (!existsSync(file)) await download(checkpoint, path, file);
  } catch (error) {
    if (existsSync(file)) return file;
    const cause = messageOf((error as Error).cause ?? error);
    throw new Error(
      `${path} of ${checkpoint} could not be downloaded: ${cause}. The default encoder needs no download.`,
    );
  }
  return file;
}
