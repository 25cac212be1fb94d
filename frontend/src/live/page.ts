import { morph } from "./morph";
import { loadedRelease, refresh, refreshed } from "./refresh";
import { follow } from "./stream";

/** The event that the document gets when its stream has brought a part. */
export const placed = "drawhall:placed";

const retry = 5000; // milliseconds

/** What the server last asked of the page, as in ui.Live. */
function term(name: "every" | "spread"): number {
  return Number(document.getElementById("live")?.dataset[name] ?? 10);
}

/**
 * Keeps a live page up to date. Its stream says when to fetch the page again,
 * and itself brings the parts that change with every rally: each replaces the
 * elements that have its data-part.
 */
export function stayLive(): void {
  const terms = document.getElementById("live")?.dataset;
  if (!terms?.stream) return;
  const parts = new Map<string, HTMLElement>();
  const stale = { stream: false, page: false };
  let version = terms.version;
  let [wanted, busy] = [false, false];

  function mark(what: keyof typeof stale, is: boolean): void {
    stale[what] = is;
    document.documentElement.toggleAttribute("data-stale", stale.stream || stale.page);
  }

  function want(delay = Math.random() * term("spread")): void {
    wanted = true;
    if (busy) return;
    busy = true;
    setTimeout(() => {
      wanted = false;
      void refresh()
        .then(() => true, () => false)
        .then((worked) => {
          busy = false;
          mark("page", !worked);
          if (worked && wanted) want();
          else if (!worked && !document.hidden) want(retry * (1 + Math.random()));
          else if (!worked) version = undefined; // so that it is fetched when it is seen again
        });
    }, delay);
  }

  function place(name: string, part: HTMLElement): void {
    for (const old of document.querySelectorAll(`[data-part="${CSS.escape(name)}"]`)) morph(old, part.cloneNode(true) as Element);
    document.dispatchEvent(new Event(placed));
  }

  // A page that was shared among many may be a little older than the stream.
  document.addEventListener(refreshed, () => {
    for (const [name, part] of parts) place(name, part);
  });
  let last = Date.now();
  document.addEventListener(refreshed, () => (last = Date.now()));
  setInterval(() => {
    if (Date.now() - last >= term("every") * 1000 && !busy && !document.hidden && !stale.stream) want();
  }, 1000);

  const followInstead = follow(terms.stream, {
    events: {
      release(release) {
        if (release !== loadedRelease) want();
      },
      version(latest) {
        if (latest === version) return;
        version = latest;
        parts.clear();
        want();
      },
      part(html) {
        const template = document.createElement("template");
        template.innerHTML = html;
        const part = template.content.firstElementChild;
        if (!(part instanceof HTMLElement) || !part.dataset.part) return;
        parts.set(part.dataset.part, part);
        place(part.dataset.part, part);
      },
    },
    refused() {
      version = undefined;
      parts.clear();
      want();
    },
    stale(is) {
      mark("stream", is);
    },
  });
  // A page's stream has the courts of its cards, which change as matches are called.
  document.addEventListener(refreshed, () => {
    const stream = document.getElementById("live")?.dataset.stream;
    if (stream) followInstead(stream);
  });
}
