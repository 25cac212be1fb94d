// What the server has put into the page, and the pad's words.
import type { Format } from "../laws/format";
import { word, type Args, type Catalogue } from "../laws/phrase";
import { Kept } from "./kept";

export const given = JSON.parse(document.getElementById("given")?.textContent ?? "") as {
  release: string;
  language: string;
  words: Record<string, Catalogue>;
  formats: { name: string; title: string; format: Format }[];
};

/** The page has every language, so that the choice needs no network. */
export const language = new Kept("language", given.language);

export const say = (code: string, args?: Args, tag = language.get()): string => word(given.words[tag] ?? {}, { code, args });
