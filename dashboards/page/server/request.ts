const TOKEN = "dramatis-token";

/** A frozen engine keeps its connections open, so silence is the only sign of it. */
const PATIENCE_SECONDS = 15;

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
  patienceSeconds?: number;
}

function causeOf(text: string, status: number): string {
  try {
    return (JSON.parse(text) as { error: string }).error;
  } catch {
    return `the server answered ${status}`;
  }
}

export async function requestText(path: string, values: object, options: Options = {}): Promise<string> {
  const { body, signal, patienceSeconds = PATIENCE_SECONDS } = options;
  const token = sessionStorage.getItem(TOKEN);
  const deadline = AbortSignal.timeout(1000 * patienceSeconds);
  const unanswered = (): never => {
    const cause = deadline.aborted ? `has not answered in ${patienceSeconds} seconds` : "cannot be reached";
    throw new ApiError(`the server ${cause}`, 0);
  };
  const response = await fetch(`api/${path}?${searchOf(values)}`, {
    ...(body && { method: "POST", body: JSON.stringify(body) }),
    // Encoding leaves a real token as it is, and lets anything else that was typed travel in a header.
    headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${encodeURI(token)}` }) },
    signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
  }).catch(unanswered);
  const text = await response.text().catch(unanswered);
  if (response.ok) return text;
  // A malformed token is refused with 400, but with the same challenge as a wrong one.
  const status = response.headers.has("www-authenticate") ? 401 : response.status;
  throw new ApiError(causeOf(text, status), status);
}

/** An answer with no content is null. */
export const request = async <Answer>(path: string, values: object, options?: Options): Promise<Answer> =>
  JSON.parse((await requestText(path, values, options)) || "null");
