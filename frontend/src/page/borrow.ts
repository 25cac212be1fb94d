/** Fetches another page of the desk, and returns its element with an id. */
export async function borrow(address: string, id: string, signal?: AbortSignal): Promise<HTMLElement> {
  const answer = await fetch(address, { signal });
  const element = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById(id);
  if (!answer.ok || !element) throw new Error(`${address} has no ${id}`);
  return element;
}
