// The screen on which a match is scored.
import type { Call } from "../laws/calls";
import { other, type Side } from "../laws/format";
import { gamePoint, matchPoint, type Match } from "../laws/match";
import { objection, shuttles, type Note, type Tap } from "../laws/sheet";
import { h, type Child } from "./dom";
import { button, colour, frame, icon, names, result, type Heading } from "./parts";
import { picture } from "./picture";
import { asking, fromLeft, menu, noting, whoIsLeft, whoServes, type Chair, type Question } from "./questions";
import { due, secondsInto, sheetOf, stageOf, type Pause, type Stage, type Terms } from "./stage";
import { say } from "./words";

export interface Scored {
  terms: Terms;
  taps: Tap[];
}

/** Returns the match with one more tap, unless the laws refuse it, as they may if another tab got ahead. */
export function tapped<T extends Scored>(match: T, note: Note): T {
  return objection(sheetOf(match.terms, match.taps), note) ? match : { ...match, taps: [...match.taps, { ...note, at: Date.now() }] };
}

/** Names the moment of a match, so that what is only on the screen lapses with the next tap. */
const momentOf = ({ taps }: Scored) => [taps[0]?.at, taps.length].join();

let passing: { moment?: string; question?: Question; menu?: boolean; tossed?: Side } = {};

/** Draws a match. Notes go to keep, and more gives the last items of the menu. */
export function scoring(heading: Heading, match: Scored, keep: (note: Note) => void, more: (chair: Chair) => Child): Element {
  if (passing.moment !== momentOf(match)) passing = { moment: momentOf(match) };
  const { terms } = match;
  const sheet = sheetOf(terms, match.taps);
  const stage = stageOf(sheet);
  const chair: Chair = { terms, sheet, note: keep, ask: (question) => (passing = { ...passing, question, menu: false }) };
  const back = <nav>{button("plain", asking(chair), say("umpire.back"))}</nav>;
  if (passing.menu) return frame("menu", heading, menu(chair, stage, more(chair)), back);

  return frame(
    "match",
    heading,
    <div class="view">
      {sheet.match.ending ? result(terms, sheet) : [strip(sheet.match), picture(terms, sheet.match, !stage.open)]}
      {speech(chair, stage)}
    </div>,
    <div class={sheet.match.ending ? "dock over" : "dock"}>
      {stage.pause && clock(stage.pause)}
      {(passing.question ?? buttonsFor(stage))(chair)}
      {passing.question ? back : bar(chair, stage)}
    </div>,
  );
}

/** The games so far, each with the left side's points on the left. */
function strip(m: Match): Element {
  const points = (game: Match["score"], side: Side) => <b class={colour(side)}>{game[side]}</b>;
  const chip = (game: Match["score"]) => (
    <span class="game">
      {points(game, m.left)} – {points(game, other(m.left))}
    </span>
  );
  return (
    <p class="strip">
      {m.finished.map(chip)}
      <span>{say("umpire.game", { number: m.finished.length + 1 })}</span>
      {chip(m.score)}
    </p>
  );
}

/** The calls to read out or, when there are none, what to do next. */
function speech(chair: Chair, stage: Stage): Element {
  const text = due(chair.terms, chair.sheet.match, stage).map(sentence).join(" ");
  const advice = stage.open === "ends" ? toss(chair.terms) : !stage.open && say(stage.pause ? "umpire.when_ready" : "umpire.who_won");
  return (
    <div class={text.length > 60 ? "speech long" : "speech"} role="status" tabindex="0">
      {text ? <q>{text}</q> : advice}
    </div>
  );
}

/** A short call stays on one line, to be read at a glance. */
function sentence({ code, args }: Call): string {
  const text = say(code, args).replace(/^[a-z]/, (first) => first.toUpperCase());
  return text.length > 20 ? text : text.replace(/ /g, "\u00a0");
}

function toss(terms: Terms): Child {
  if (passing.tossed !== undefined) return <p class="tossed">{say("umpire.tossed", { names: terms.players[passing.tossed] })}</p>;
  const draw = () => (passing.tossed = (crypto.getRandomValues(new Uint8Array(1))[0] ?? 0) % 2 ? 1 : 0);
  return [<p>{say("umpire.toss")}</p>, button("plain", draw, say("umpire.toss_by_lot"))];
}

/** Counts down to the end of a pause and then on past it, or up if it has no limit. */
function clock(pause: Pause): Element {
  const left = pause.length - secondsInto(pause);
  const late = pause.length > 0 && left <= 0;
  const seconds = Math.abs(left);
  return (
    <p class={late ? "clock late" : "clock"} role="timer">
      <span>{say("umpire.pause." + pause.kind)}</span>
      <b>{`${late && seconds > 0 ? "+" : ""}${String(Math.floor(seconds / 60))}:${String(seconds % 60).padStart(2, "0")}`}</b>
    </p>
  );
}

function buttonsFor({ open, pause }: Stage): Question {
  if (open) return open === "ends" ? whoIsLeft : whoServes;
  return (chair) => {
    const m = chair.sheet.match;
    if (m.ending) return button("go", noting(chair, { kind: "confirm" }), say("umpire.confirm"));
    if (pause) return button("go", noting(chair, { kind: "play" }), say("umpire.play"));
    const point = (side: Side) =>
      button(
        "side " + colour(side),
        noting(chair, { kind: "rally", side }),
        <em>{gamePoint(m, side) && say(matchPoint(m, side) ? "umpire.match_point" : "umpire.game_point")}</em>,
        <strong>{m.score[side]}</strong>,
        names(chair.terms, side),
      );
    return <div class="points">{fromLeft(chair.sheet).map(point)}</div>;
  };
}

function bar(chair: Chair, { open, pause }: Stage): Element {
  const key = (note: Note, usable: boolean, ...label: Child[]) => (
    <button type="button" class="plain" disabled={!usable || Boolean(objection(chair.sheet, note))} onclick={noting(chair, note)}>
      {label}
    </button>
  );
  const used = shuttles(chair.sheet);
  return (
    <nav>
      {key({ kind: "undo" }, true, icon("undo"), say("umpire.undo"))}
      {key({ kind: "let" }, !open && !pause, icon("again"), say("umpire.let"))}
      {key({ kind: "shuttle" }, true, <b>{[icon("shuttle"), used > 0 && used]}</b>, say("umpire.shuttle"))}
      {button("plain", () => (passing.menu = true), icon("more"), say("umpire.more"))}
    </nav>
  );
}
