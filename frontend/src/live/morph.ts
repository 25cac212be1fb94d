/**
 * Makes an element like a fresh one by changing only what differs, so scroll,
 * focus and selection stay. Children are paired by id, or else in their order.
 *
 * What the reader has done is kept: a disclosure stays open or shut, and a form
 * that has been typed in is left whole, with the revisions that it was shown.
 * So is a child with data-keep, which a script has added or taken over.
 */
export function morph(old: Element, fresh: Element): void {
  if (old.isEqualNode(fresh) || (old instanceof HTMLFormElement && isEdited(old))) return;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || name === "aria-busy" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(parent: Element, fresh: Element): void {
  const waiting = new Map<string, ChildNode[]>();
  for (const child of [...parent.childNodes].reverse()) {
    const alike = waiting.get(kind(child)) ?? [];
    waiting.set(kind(child), alike);
    alike.push(child);
  }
  const pairs = [...fresh.childNodes].map((child) => [waiting.get(kind(child))?.pop(), child] as const);
  for (const left of [...waiting.values()].flat()) if (!isKept(left)) left.remove();

  const paired = new Set(pairs.map(([old]) => old));
  let at = parent.firstChild;
  for (const [old, child] of pairs) {
    while (at && !paired.has(at)) at = at.nextSibling;
    if (old && old === at) at = at.nextSibling;
    else parent.insertBefore(old ?? child, at);
    if (!old || isKept(old)) continue;
    if (old instanceof Element && child instanceof Element) morph(old, child);
    else if (old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
  }
}

/** Nodes of one kind can stand for each other. */
function kind(node: Node): string {
  if (!(node instanceof Element)) return node.nodeName;
  const names = ["id", "action", "name", "data-part", "data-keep"].map((name) => node.getAttribute(name));
  return JSON.stringify([node.nodeName, node.hasAttribute("id") || node.classList[0], names]);
}

function isKept(node: Node): boolean {
  return node instanceof Element && node.matches("[data-keep], [data-copy]");
}

export function isEdited(form: HTMLFormElement): boolean {
  return [...form.elements].some((field) => {
    if (field instanceof HTMLSelectElement) {
      return field.selectedIndex !== Math.max([...field.options].findIndex((option) => option.defaultSelected), field.length ? 0 : -1);
    }
    if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) return field.checked !== field.defaultChecked;
    return (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) && field.value !== field.defaultValue;
  });
}
