// JSX as plain elements, and a way to bring the page in line with them.
import { morph } from "../live/morph";

export type Props = Partial<Pick<GlobalEventHandlers, "onclick" | "oninput">> & Record<string, unknown>;

export type Child = Node | string | number | false | undefined | readonly Child[];

/** Makes an element. Text stays text, and a child that is false or undefined leaves an empty place. */
export function h(tag: string, props: Props | null, ...children: Child[]): Element {
  const element = tag === "svg" || tag === "path" ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(props ?? {})) {
    if (typeof value === "function") Object.assign(element, { [name]: value });
    else if (typeof value === "string" || typeof value === "number") element.setAttribute(name, String(value));
    else if (value === true) element.setAttribute(name, "");
  }
  element.append(...children.flatMap(nodesOf));
  return element;
}

function nodesOf(child: Child): (Node | string)[] {
  if (child instanceof Node) return [child];
  if (typeof child === "object") return child.flatMap(nodesOf);
  return [child === false || child === undefined ? "" : String(child)];
}

/**
 * Makes the page look and act like a fresh drawing, keeping every element that
 * can stay: a button that was replaced under a finger would lose its tap.
 */
export function patch(root: Element, fresh: Element): void {
  const wanted = Array.from(fresh.querySelectorAll<HTMLElement>("*"), ({ onclick, oninput }) => ({ onclick, oninput }));
  morph(root, fresh);
  root.querySelectorAll("*").forEach((element, index) => Object.assign(element, wanted[index]));
}
