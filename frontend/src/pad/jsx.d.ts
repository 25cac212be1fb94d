declare namespace JSX {
  type Element = globalThis.Element;
  type IntrinsicElements = Record<string, import("./dom").Props>;
}
