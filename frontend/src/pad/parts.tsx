// What the pad's screens are made of.
import { both, other, type Side } from "../laws/format";
import { games, winner, type Match } from "../laws/match";
import { shuttles, type Sheet } from "../laws/sheet";
import { h, type Child } from "./dom";
import { atRisk } from "./kept";
import { aggregate, type Terms } from "./stage";
import { given, language, say } from "./words";

/** Strokes on a grid of 24. */
const icons = {
  again: "M19 12a7 7 0 1 1-2.5-5.4M17.5 3v4.2h-4.2",
  alert: "M12 4 2.8 20h18.4zM12 10v4.5M12 17.2v.1",
  check: "m5 12.5 4.5 4.5L19 7.5",
  clock: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 7.5V12l3 2",
  more: "M4 7h16M4 12h16M4 17h16",
  shuttle: "M9 16h6v2a3 3 0 0 1-6 0zM9 16 5 4l4.5 2L12 3l2.5 3L19 4l-4 12M11 16 9.5 6M13 16l1.5-10",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
};

export const icon = (name: keyof typeof icons): Element => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={icons[name]} />
  </svg>
);

export const button = (look: string, onclick: () => void, ...label: Child[]): Element => (
  <button type="button" class={look} onclick={onclick}>
    {label}
  </button>
);

/** The class that gives a side its colour. */
export const colour = (side: Side): string => (side ? "away" : "home");

export const names = (terms: Pick<Terms, "players">, side: Side): Element => (
  <span class="names">
    {terms.players[side].map((name) => (
      <span>{name}</span>
    ))}
  </span>
);

export const notice = (tone: "good" | "warn" | "bad", ...text: Child[]): Element => (
  <p class={"notice " + tone} role="status">
    {icon(tone === "good" ? "check" : "alert")}
    <span>{text}</span>
  </p>
);

export const otherLanguages = (): Element[] =>
  Object.keys(given.words)
    .filter((tag) => tag !== language.get())
    .map((tag) =>
      button(
        "plain",
        () => {
          language.set(tag);
        },
        <span lang={tag}>{say("web.language", {}, tag)}</span>,
      ),
    );

export interface Heading {
  title: string;
  detail?: string;
  status?: Child;
  warning?: Child;
}

/** A whole screen. Its name tells one from another, so that none inherits another's elements. */
export const frame = (name: string, { title, detail, status, warning }: Heading, ...content: Child[]): Element => (
  <div id="pad">
    <header>
      <h1>
        {title} <small>{detail}</small>
      </h1>
      {status}
    </header>
    {warning}
    {atRisk() && notice("warn", say("umpire.no_storage"))}
    <main id={name}>{content}</main>
  </div>
);

/** How a second leg stands on aggregate, with the given side first. */
export const overBothLegs = (terms: Terms, m: Match, first: Side): string | undefined =>
  terms.firstLeg && say("umpire.aggregate", { first: aggregate(terms, m, first), second: aggregate(terms, m, other(first)) });

/** The result of a match that is over. */
export function result(terms: Terms, sheet: Sheet): Element {
  const m = sheet.match;
  const times = sheet.lines.filter((line) => line.match.begun).map((line) => line.at);
  const minutes = Math.round(((times[times.length - 1] ?? 0) - (times[0] ?? 0)) / 60_000);
  // Who won a second leg says nothing of who goes through.
  const won = terms.firstLeg && m.forfeit === undefined ? undefined : winner(m);
  const isLevel = terms.needsWinner && won === undefined && aggregate(terms, m, 0) === aggregate(terms, m, 1);
  const facts = [overBothLegs(terms, m, 0), isLevel && say("umpire.level"), minutes > 0 && say("umpire.minutes", { count: minutes }), shuttles(sheet) > 0 && say("umpire.shuttles", { count: shuttles(sheet) })];
  const row = (side: Side) => (
    <tr class={colour(side) + (won === side ? " won" : "")}>
      <th scope="row">
        {names(terms, side)}
        <small>{won === side ? say("umpire.winner") : m.forfeit === side && say("umpire.lost_by." + (m.ending ?? ""))}</small>
      </th>
      {games(m).map((game, index) => (
        <td class={index < m.finished.length && game[side] === Math.max(...game) && "won"}>{game[side]}</td>
      ))}
    </tr>
  );
  return (
    <section class="card result" tabindex="0">
      <table>{both.map(row)}</table>
      <p>{facts.filter(Boolean).join(" · ")}</p>
    </section>
  );
}
