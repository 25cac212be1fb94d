// Finds the elements and attributes that a template needs.
import { find, type Use } from "./browsers.mjs";
import { usesOfSheet } from "./style.mjs";

export function usesOfMarkup(text: string, file: string): Use[] {
  return [...text.matchAll(/<([a-z][a-z\d]*)([^<>]*)>/g)].flatMap(({ 1: element = "", 2: rest = "", index }) => {
    const attributes = rest.replace(/"[^"]*"|\{[^}]*\}/g, "").match(/(?<=\s)[a-z-]+(?=[\s=?/]|$)/g) ?? [];
    const style = /\sstyle="([^"]*)"/.exec(rest)?.[1] ?? "";
    const features = [
      `html.elements.${element}`,
      ...attributes.flatMap((name) => [`html.elements.${element}.${name}`, `html.global_attributes.${name}`]),
      ...usesOfSheet(`* { ${style} }`, file).map(({ feature }) => feature),
    ];
    const line = text.slice(0, index).split("\n").length;
    return features.filter(find).map((feature) => ({ feature, file, line }));
  });
}
