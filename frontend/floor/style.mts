// Finds the features that a piece of CSS needs.
import { generate, parse, walk, type Block, type CssNode, type Declaration } from "css-tree";
import { find, type Use } from "./browsers.mjs";

/**
 * What stands inside @supports is not needed. Nor is a declaration that follows
 * another of its property, with a vendor's prefix or without: that one stays in force.
 */
export function usesOfSheet(css: string, file: string): Use[] {
  const uses: Use[] = [];
  const sheet = parse(css, { positions: true, parseCustomProperty: true, onParseError: refuse });
  walk(sheet, function (node) {
    if (node.type === "Atrule" && node.name === "supports") return walk.skip;
    if (node.type === "Declaration" && (node.property.startsWith("-webkit-") || hasFallback(node, this.block))) return walk.skip;
    const features = node.type === "Declaration" ? ofDeclaration(node, this.block, this.atrule?.name) : ofNode(node, this.atrule?.name);
    if (node.type === "Rule" && this.rule) features.push("css.selectors.nesting");
    uses.push(...features.map((feature) => ({ feature, file, line: node.loc?.start.line ?? 0 })));
    return undefined;
  });
  return uses;
}

function refuse(error: Error): never {
  throw error;
}

function declarations(block: Block | null): Declaration[] {
  return block?.children.toArray().filter((node) => node.type === "Declaration") ?? [];
}

function hasFallback(declaration: Declaration, block: Block | null): boolean {
  const all = declarations(block);
  return all.slice(0, all.indexOf(declaration)).some(({ property }) => property.replace("-webkit-", "") === declaration.property);
}

function ofDeclaration({ property, value }: Declaration, block: Block | null, atRule: string | undefined): string[] {
  if (property.startsWith("--")) return [];
  if (atRule === "page" && property === "size") return ["css.at-rules.page.size"];
  if (atRule === "font-face") return [`css.at-rules.font-face.${property}`];
  const feature = `css.properties.${property}`;
  const details = generate(value).split(/[ ,/]/);
  // Gaps came to flex boxes years after grids, and only a rule's own words tell which it styles.
  const isGrid = declarations(block).some((other) => /^(display:grid|grid-)/.test(generate(other)));
  details.push(isGrid ? "grid_context" : "flex_context");
  const inGrids = isGrid ? ["start", "end"] : [];
  return [feature, ...details.filter((detail) => !inGrids.includes(detail)).map((detail) => `${feature}.${detail}`).filter(find)];
}

const units: [RegExp, string][] = [
  [/^cq/, "container_query_length_units"],
  [/^dv/, "viewport_percentage_units_dynamic"],
  [/^lv/, "viewport_percentage_units_large"],
  [/^sv/, "viewport_percentage_units_small"],
];

/** Where the data keeps functions. */
const families = ["types", "types.color", "types.gradient", "types.basic-shape", "types.filter-function", "types.transform-function", "properties.grid-template-columns"];

function ofNode(node: CssNode, atRule: string | undefined): string[] {
  switch (node.type) {
    case "Atrule":
      return [atRule === "page" ? `css.at-rules.page.at_${node.name}` : `css.at-rules.${node.name}`];
    case "Feature":
      return [`css.at-rules.media.${node.name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Dimension":
      return [`css.types.length.${units.find(([prefix]) => prefix.test(node.unit))?.[1] ?? node.unit}`].filter(find);
    case "Function":
      return [families.map((family) => `css.${family}.${node.name}`).find(find) ?? `css.types.${node.name}`];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector": {
      const argument = node.children?.first;
      const isList = node.name === "not" && argument?.type === "SelectorList" && argument.children.size > 1;
      return node.name.startsWith("-") ? [] : [`css.selectors.${node.name}${isList ? ".selector_list" : ""}`];
    }
    default:
      return [];
  }
}
