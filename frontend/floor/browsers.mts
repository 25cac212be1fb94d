// The oldest browsers that Drawhall is for, and what MDN's data says of them.
import type { BrowserName, CompatData, Identifier, SimpleSupportStatement } from "@mdn/browser-compat-data/types";
import { createRequire } from "node:module";

export interface Floor {
  browsers: [BrowserName, number][];
  /** The last edition of JavaScript whose syntax they all read. */
  syntax: 2019 | 2021;
}

// bundle.go builds for the same browsers, and docs/limits.md names them.
export const boards: Floor = { browsers: [["chrome", 76], ["safari_ios", 15]], syntax: 2019 };
export const pages: Floor = { browsers: [["chrome", 94], ["safari_ios", 15]], syntax: 2021 };

/** A feature by its path in MDN's data, such as "css.properties.inset", and where it is used. */
export interface Use {
  feature: string;
  file: string;
  line: number;
}

/** What an older browser may go without, with all that is below it in the data. */
const dispensable = [
  // Looks alone.
  "css.properties.accent-color",
  "css.properties.break-after",
  "css.properties.cursor",
  "css.properties.overscroll-behavior",
  "css.properties.resize",
  "css.properties.scrollbar-width",
  "css.properties.text-decoration-thickness",
  "css.properties.text-underline-offset",
  "css.properties.text-wrap",
  "css.selectors.marker",
  // The body's break-word holds instead.
  "css.properties.overflow-wrap.anywhere",
  // The browser's own ring shows the focus instead.
  "css.selectors.focus-visible",
  // Pages are then not numbered, and the print dialog turns the paper.
  "css.at-rules.page",
  "css.properties.page",
  // Comforts that an iPhone lacks.
  "api.Window.beforeunload_event",
  "html.global_attributes.autofocus",
  // The scripts ask whether these are there.
  "api.Document.exitFullscreen",
  "api.Document.fullscreenElement",
  "api.Document.fullscreenEnabled",
  "api.Element.requestFullscreen",
  "api.Navigator.vibrate",
  "api.Navigator.wakeLock",
  "api.PerformanceNavigationTiming",
  "api.WakeLock",
  "api.WakeLockSentinel",
  // Supported in part, and that part is enough.
  "api.HTMLMediaElement.srcObject",
  "api.KeyboardEvent.isComposing",
  "css.properties.outline",
];

const data = createRequire(import.meta.url)("@mdn/browser-compat-data") as CompatData;

/** Returns a feature with those below it, if the data knows it. */
export function find(feature: string): Identifier | undefined {
  const step = (at: Identifier | undefined, name: string) => (at && Object.hasOwn(at, name) ? at[name] : undefined);
  return feature.split(".").reduce(step, data as unknown as Identifier);
}

/** Names the browsers of a floor that lack a feature. All lack one that the data does not know. */
export function lacking(feature: string, floor: Floor): string[] {
  if (dispensable.some((path) => feature === path || feature.startsWith(path + "."))) return [];
  const support = find(feature)?.__compat?.support;
  return floor.browsers
    .filter(([browser, version]) => ![support?.[browser] ?? []].flat().some((statement) => covers(statement, version)))
    .map(([browser, version]) => `${browser} ${String(version)}`);
}

function covers(statement: SimpleSupportStatement, version: number): boolean {
  if (statement.prefix ?? statement.alternative_name ?? statement.flags ?? statement.partial_implementation) return false;
  const number = (text: string | false | undefined) => (text && text !== "preview" ? parseFloat(text.replace("≤", "")) : Infinity);
  return number(statement.version_added) <= version && version < number(statement.version_removed);
}
