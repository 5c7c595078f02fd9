const TOKEN = "dramatis-token";

/** A frozen engine keeps its connections open, so silence is the only sign of it. */
const SILENCE_SECONDS = 15;
/** A busy engine answers a view's requests one by one, and giving up on the last would only have them all asked again. */
const LONGEST_WAIT_SECONDS = 120;

export class ApiError extends Error {
  constructor(
    message: string,
    /** 0 when no answer came. */
    readonly status: number,
  ) {
    super(message);
  }
}

export const hasStatus = (error: unknown, ...statuses: number[]): error is ApiError =>
  error instanceof ApiError && statuses.includes(error.status);

/** A proxy answers 502 or 504 for an engine that is away. */
export const isUnreachable = (error: unknown): boolean => hasStatus(error, 0, 502, 503, 504);

export const isLockedOut = (error: unknown): boolean => hasStatus(error, 401);

/** Kept for this tab alone, and not in a cookie, which every other port of the host would be sent too. */
export const rememberToken = (token: string): void => sessionStorage.setItem(TOKEN, token);

/** An array repeats its parameter. */
export const searchOf = (values: object): string =>
  String(
    new URLSearchParams(
      Object.entries(values)
        .flatMap(([name, value]) => [value].flat().map((each) => [name, each]))
        .filter(([, value]) => value !== undefined && value !== ""),
    ),
  );

interface Options {
  /** To be posted as JSON. */
  body?: object;
  signal?: AbortSignal;
}

function causeOf(text: string, status: number): string {
  try {
    return (JSON.parse(text) as { error: string }).error;
  } catch {
    return `the server answered ${status}`;
  }
}

let lastHeard = 0;

/** Aborts, with what to tell the reader, once the server has answered no request at all for too long. */
function patience(): { signal: AbortSignal; end(): void } {
  const [began, giveUp] = [performance.now(), new AbortController()];
  const isOver = (seconds: number, since: number) => performance.now() - since > 1000 * seconds;
  const timer = setInterval(() => {
    if (isOver(SILENCE_SECONDS, Math.max(began, lastHeard)))
      giveUp.abort(`has not answered in ${SILENCE_SECONDS} seconds`);
    if (isOver(LONGEST_WAIT_SECONDS, began)) giveUp.abort("is too busy to answer");
  }, 1000);
  return { signal: giveUp.signal, end: () => clearInterval(timer) };
}

async function send(address: string, { body, signal }: Options): Promise<[Response, string]> {
  const token = sessionStorage.getItem(TOKEN);
  const waiting = patience();
  try {
    const response = await fetch(address, {
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      // Encoding leaves a real token as it is, and lets anything else that was typed travel in a header.
      headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${encodeURI(token)}` }) },
      signal: signal ? AbortSignal.any([signal, waiting.signal]) : waiting.signal,
    });
    lastHeard = performance.now();
    return [response, await response.text()];
  } catch {
    throw new ApiError(`the server ${waiting.signal.reason ?? "cannot be reached"}`, 0);
  } finally {
    waiting.end();
  }
}

export async function requestText(path: string, values: object, options: Options = {}): Promise<string> {
  const [response, text] = await send(`api/${path}?${searchOf(values)}`, options);
  if (response.ok) return text;
  // A malformed token is refused with 400, but with the same challenge as a wrong one.
  const status = response.headers.has("www-authenticate") ? 401 : response.status;
  throw new ApiError(causeOf(text, status), status);
}

/** An answer with no content is null. */
export const request = async <Answer>(path: string, values: object, options?: Options): Promise<Answer> =>
  JSON.parse((await requestText(path, values, options)) || "null");
