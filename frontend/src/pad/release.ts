import { atRisk } from "./kept";
import { given } from "./words";

const every = 5 * 60 * 1000;

/**
 * The browser keeps the page for good, so that it opens with the server down.
 * Asking for it again renews that copy, and a pad with no match on then loads it.
 */
export function followReleases(busy: () => boolean): void {
  const check = async () => {
    const { ok, headers } = await fetch(location.href, { cache: "no-cache" }).then(async (answer) => {
      await answer.blob(); // only a whole page is kept
      return answer;
    });
    if (ok && headers.get("ETag")?.includes(given.release) === false && !busy() && !atRisk()) location.reload();
  };
  const tryChecking = () => void check().catch(() => undefined);
  // A page that was just reloaded is new, and must not be reloaded in a loop.
  if ((performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined)?.type !== "reload") tryChecking();
  setInterval(tryChecking, every);
}
