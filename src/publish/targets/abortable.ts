/**
 * Runs `start`, and rejects with the signal's reason as soon as it aborts. The FTP and SFTP libraries take no
 * signal, and leave some calls pending for ever when a connection dies.
 */
export function abortable<Result>(signal: AbortSignal, start: () => Promise<Result>): Promise<Result> {
  if (signal.aborted) return Promise.reject(signal.reason);
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason);
    signal.addEventListener('abort', onAbort, { once: true });
    start()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', onAbort));
  });
}
