// Fails for any style, script or markup that the oldest browsers cannot take. Run it in "frontend".
import { parse } from "acorn";
import { readdirSync, readFileSync } from "node:fs";
import { boards, lacking, pages, type Floor, type Use } from "./browsers.mjs";
import { usesOfMarkup } from "./markup.mjs";
import { usesOfScripts } from "./script.mjs";
import { usesOfSheet } from "./style.mjs";

const web = "../internal/web";

const read = (file: string) => readFileSync(file, "utf8");

/** Lists the files whose paths within a folder match, and fails if there is none. */
function files(folder: string, pattern: RegExp): string[] {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => pattern.test(name));
  if (names.length === 0) throw new Error(`${folder} has nothing like ${String(pattern)}`);
  return names.map((name) => `${folder}/${name}`);
}

function usesOf(paths: string[]): Use[] {
  const ending = (suffix: string) => paths.filter((path) => path.endsWith(suffix));
  return [
    ...ending(".css").flatMap((file) => usesOfSheet(read(file), file)),
    ...[...ending(".templ"), ...ending(".tsx")].flatMap((file) => usesOfMarkup(read(file), file)),
    ...usesOfScripts(ending(".ts")),
  ];
}

function syntaxFaults(file: string, floor: Floor): string[] {
  try {
    parse(read(file), { ecmaVersion: floor.syntax });
    return [];
  } catch (error) {
    return [`${file}: not ES${String(floor.syntax)}: ${String(error)}`];
  }
}

function faultsOf(floor: Floor, paths: string[]): string[] {
  const faults = usesOf(paths).flatMap(({ feature, file, line }) => {
    const browsers = lacking(feature, floor);
    return browsers.length > 0 ? [`${file}:${String(line)}: ${feature} is not in ${browsers.join(" or ")}`] : [];
  });
  return [...new Set(faults), ...paths.filter((path) => path.endsWith(".js")).flatMap((file) => syntaxFaults(file, floor))];
}

/** The check's own test: it must refuse every line of the samples. */
function overlooked(): string[] {
  const samples = files("floor/too-new", /./);
  const faults = faultsOf(boards, samples);
  const places = samples.flatMap((file) => {
    const lines = read(file).trimEnd().split("\n");
    return file.endsWith(".js") ? [`${file}:`] : lines.map((_, at) => `${file}:${String(at + 1)}:`);
  });
  return places.filter((place) => !faults.some((fault) => fault.includes(place))).map((place) => `${place} is too new, but the check lets it pass`);
}

const faults = [
  ...overlooked(),
  ...faultsOf(boards, [
    ...files(web, /^assets\/(style\/1-|board\/|script\/board\.js)/),
    ...files(web, /^(hall\/boards(_score|_tv)?|view\/slides)\.templ$/),
    "src/board.ts",
  ]),
  ...faultsOf(pages, [...files(web, /\.(css|js|templ)$/), ...files("src", /^[^/]*\.ts$|\.tsx$/)]),
];
for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
