// Finds the features that a script needs. Only the types tell whose method "at" or
// "requestSubmit" is, so the sources are read, from an entry through all that it imports.
import ts from "typescript";
import { find, type Use } from "./browsers.mjs";
import { usesOfSheet } from "./style.mjs";

export function usesOfScripts(entries: string[]): Use[] {
  const config: unknown = ts.readConfigFile("tsconfig.json", (path) => ts.sys.readFile(path)).config;
  const program = ts.createProgram(entries, ts.parseJsonConfigFileContent(config, ts.sys, ".").options);
  const uses: Use[] = [];
  for (const source of program.getSourceFiles().filter((file) => !file.isDeclarationFile)) {
    const visit = (node: ts.Node): void => {
      if (ts.isTypeNode(node)) return;
      const line = source.getLineAndCharacterOfPosition(node.getStart(source)).line + 1;
      const features = [...ofName(node, program), ...ofSelector(node), ...ofPattern(node)];
      uses.push(...features.map((feature) => ({ feature, file: source.fileName, line })));
      ts.forEachChild(node, visit);
    };
    visit(source);
  }
  return uses;
}

/** Looks a name that the browser declares up under its owner, such as api.HTMLFormElement. */
function ofName(node: ts.Node, program: ts.Program): string[] {
  if (!ts.isIdentifier(node)) return [];
  const types = program.getTypeChecker();
  const { parent, text: name } = node;
  const owner = ownerOf(node, types);
  const symbol = owner ? owner.getProperty(name) : types.getSymbolAtLocation(node);
  const declaration = symbol?.declarations?.find((found) => program.isSourceFileDefaultLibrary(found.getSourceFile()));
  if (!declaration) return [];

  const declarer = ts.isInterfaceDeclaration(declaration.parent) ? declaration.parent.name.text : "";
  if (declarer.startsWith("CSSStyle") && !find(`api.CSSStyleDeclaration.${name}`)) {
    return [`css.properties.${name.replace(/[A-Z]/g, (capital) => "-" + capital.toLowerCase())}`];
  }
  const receiver = ts.isPropertyAccessExpression(parent) && parent.name === node ? parent.expression.getText() : "";
  const owners = [declarer.replace(/^Readonly|Constructor$/, ""), ...(owner ? lineage(owner) : ["Window"]), receiver];
  const members = [name, `${name}_static`, `${name.replace(/^on/, "")}_event`];
  const paths = [...(owner ? [] : [name]), ...owners.flatMap((of) => members.map((member) => `${of}.${member}`))];
  // The data has nothing on the members of a dictionary, such as an option of fetch.
  return paths.flatMap((path) => [`api.${path}`, `javascript.builtins.${path}`]).filter(find).slice(0, 1);
}

/** The type of which a name is read as a member. */
function ownerOf({ parent, text }: ts.Identifier, types: ts.TypeChecker): ts.Type | undefined {
  let owner: ts.Node | undefined;
  if (ts.isPropertyAccessExpression(parent) && parent.name.text === text) owner = parent.expression;
  else if (ts.isBindingElement(parent) && ts.isObjectBindingPattern(parent.parent)) owner = parent.parent;
  return owner && types.getApparentType(types.getTypeAtLocation(owner).getNonNullableType());
}

/** The names of a type and of all that it extends, since the data files a mixin's members under those. */
function lineage(type: ts.Type): string[] {
  const relatives = type.isUnionOrIntersection() ? type.types : (type.getBaseTypes() ?? []);
  return [type.getSymbol()?.name ?? "", ...relatives.flatMap(lineage)];
}

function ofSelector(node: ts.Node): string[] {
  if (!ts.isCallExpression(node) || !ts.isPropertyAccessExpression(node.expression)) return [];
  const [argument] = node.arguments;
  if (!argument || !ts.isStringLiteralLike(argument)) return [];
  const method = node.expression.name.text;
  if (method === "setProperty") return argument.text.startsWith("--") ? [] : [`css.properties.${argument.text}`];
  if (!["querySelector", "querySelectorAll", "closest", "matches"].includes(method)) return [];
  return usesOfSheet(argument.text + " {}", "").map(({ feature }) => feature);
}

/** The bundler cannot rewrite a look-behind, and leaves it to fail when it is run. */
function ofPattern(node: ts.Node): string[] {
  return ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text) ? ["javascript.regular_expressions.lookbehind_assertion"] : [];
}
