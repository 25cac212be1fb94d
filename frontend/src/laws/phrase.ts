// Phrases and their words: the twin of packages phrase and locale.

/** A list is worded as "A and B". A number named "count" chooses between singular and plural. */
export type Args = Record<string, string | number | readonly string[] | Phrase>;

export interface Phrase {
  code: string;
  args?: Args;
}

/** The templates of a language by their codes, as locale.Language.Templates gives them. */
export type Catalogue = Partial<Record<string, { one?: string; other: string }>>;

/** Of Go's templates, this knows {{.name}} and {{if .name}}…{{end}}. */
export function word(catalogue: Catalogue, { code, args = {} }: Phrase): string {
  const value = (name: string): string => {
    const v = args[name] ?? "";
    if (typeof v !== "object") return String(v);
    if ("code" in v) return word(catalogue, v);
    return v.length < 2 ? v.join("") : word(catalogue, { code: "common.and", args: { most: v.slice(0, -1).join(", "), last: v.slice(-1) } });
  };
  const forms = catalogue[code];
  return ((args.count === 1 ? forms?.one : undefined) ?? forms?.other ?? code)
    .replace(/{{if \.(\w+)}}(.*?){{end}}/g, (_, name: string, then: string) => (value(name) ? then : ""))
    .replace(/{{\.(\w+)}}/g, (_, name: string) => value(name));
}
