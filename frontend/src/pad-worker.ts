// The pad's service worker, where the browser allows one. With it a pad can be reloaded
// while the server is down. The page is the same for every court, so one copy serves all.

/** As much of a worker's events as is used here. Their own types clash with those of a page. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(answer: Promise<Response>): void;
}

const page = "/pad";
const patience = 4000; // milliseconds

addEventListener("install", (event) => {
  (event as WorkerEvent).waitUntil(caches.open(page).then((cache) => cache.add(page)));
});

addEventListener("fetch", (event) => {
  const fetching = event as WorkerEvent;
  if (fetching.request.mode === "navigate" && fetching.request.method === "GET") fetching.respondWith(open(fetching.request));
});

async function open(request: Request): Promise<Response> {
  const cache = await caches.open(page);
  const fresh = fetch(request);
  const late = new Promise<undefined>((giveUp) => setTimeout(giveUp, patience));
  const answer = await Promise.race([fresh, late]).catch(() => undefined);
  if (answer?.ok && answer.headers.has("ETag")) await cache.put(page, answer.clone());
  if (answer && answer.status < 500) return answer;
  return (await cache.match(page, { ignoreVary: true })) ?? fresh;
}

export {};
