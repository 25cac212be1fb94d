const silence = 25_000; // milliseconds: two heartbeats have been missed
const grace = 3_000; // a break shorter than this is not worth a warning
const longestWait = 15_000;

export interface Listener {
  /** What to do with the data of each kind of event. */
  events: Record<string, (data: string) => void>;
  /** The server has answered, but with no stream. */
  refused(): void;
  stale(is: boolean): void;
}

/**
 * Follows a stream for as long as the page is seen. A hidden tab lets go, since
 * a browser has only six connections to a host. EventSource alone would not do:
 * it gives up after a refusal, and does not notice a link that has gone silent.
 * It returns a function that follows another address instead.
 */
export function follow(address: string, listener: Listener): (other: string) => void {
  let source: EventSource | undefined;
  let next = 0; // the timer of whatever comes next: giving up on silence, or trying again
  let warning = 0;
  let failures = 0;

  function close(): void {
    source?.close();
    source = undefined;
    clearTimeout(next);
  }

  function warn(after: number): void {
    warning ||= setTimeout(() => {
      listener.stale(true);
    }, after);
  }

  function retry(warnAfter: number): void {
    close();
    warn(warnAfter);
    // By lot, or a whole hall would come back at the same instant.
    next = setTimeout(open, Math.min(1000 * 2 ** failures++, longestWait) * (0.5 + Math.random() / 2));
  }

  function expect(): void {
    clearTimeout(next);
    next = setTimeout(retry, silence, 0);
  }

  function open(): void {
    close();
    if (document.hidden) return;
    const opened = (source = new EventSource(address));
    warn(grace);
    expect();
    for (const name of ["beat", ...Object.keys(listener.events)]) {
      opened.addEventListener(name, (event: MessageEvent<string>) => {
        clearTimeout(warning);
        warning = failures = 0;
        expect();
        listener.stale(false);
        listener.events[name]?.(event.data);
      });
    }
    opened.onerror = () => {
      if (opened.readyState === EventSource.CLOSED) listener.refused();
      retry(grace);
    };
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("pagehide", close);
  addEventListener("pageshow", (event) => {
    if (event.persisted) open();
  });
  open();
  return (other) => {
    if (other === address) return;
    address = other;
    open();
  };
}
