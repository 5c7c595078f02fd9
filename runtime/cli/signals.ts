/** Aborts at the first SIGINT or SIGTERM, so that work can drain. A second signal ends the process at once. */
export function stopOnSignal(): AbortSignal {
  const stopping = new AbortController();
  const stop = () => {
    process.off("SIGINT", stop).off("SIGTERM", stop);
    stopping.abort();
  };
  process.on("SIGINT", stop).on("SIGTERM", stop);
  return stopping.signal;
}
