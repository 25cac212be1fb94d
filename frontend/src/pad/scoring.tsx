// The screen on which a match is scored.
import type { Call } from "../laws/calls";
import { other, type Side } from "../laws/format";
import { gamePoint, isTieBreak, matchPoint, service, shownPoints, type Match } from "../laws/match";
import { objection, shuttles, type Note, type Tap } from "../laws/sheet";
import { h, type Child } from "./dom";
import { button, colour, frame, icon, names, overBothLegs, result, type Heading } from "./parts";
import { ends, picture } from "./picture";
import { asking, fromLeft, menu, noting, whoIsLeft, whoOpens, type Chair, type Question } from "./questions";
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
    <div class={hasGoals(sheet.match) && !sheet.match.ending ? "view goals" : "view"}>
      {sheet.match.ending ? result(terms, sheet) : !hasGoals(sheet.match) && [strip(sheet.match), (terms.format.laws ? ends : picture)(terms, sheet.match, !stage.open)]}
      {speech(chair, stage)}
    </div>,
    <div class={sheet.match.ending ? "dock over" : "dock"}>
      {stage.pause && clock(stage.pause)}
      {(passing.question ?? buttonsFor(stage))(chair)}
      {passing.question ? back : bar(chair, stage)}
    </div>,
  );
}

const hasGoals = (m: Match) => service(m) === "none";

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
      <span>{say(isTieBreak(m) ? "umpire.tie_break" : "umpire." + (m.format.set ?? "game"), { number: m.finished.length + 1 })}</span>
      {chip(m.score)}
    </p>
  );
}

/** The calls to read out or, when there are none, what to do next. */
function speech(chair: Chair, stage: Stage): Element {
  const text = due(chair.terms, chair.sheet.match, stage).map(sentence).join(" ");
  const { match } = chair.sheet;
  const inPlay = hasGoals(match) ? "umpire.who_scored" : "umpire.who_won";
  const isWaiting = stage.pause ?? (hasGoals(match) && !match.begun);
  const advice = stage.open === "ends" ? toss(chair.terms) : !stage.open && !match.ending && say(isWaiting ? "umpire.when_ready" : inPlay);
  return (
    <div class={text.length > 60 ? "speech long" : "speech"} role="status" tabindex="0">
      {text ? <q>{text}</q> : advice}
      {chair.terms.firstLeg && !match.ending && <p>{overBothLegs(chair.terms, match, match.left)}</p>}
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
  if (open) return open === "ends" ? whoIsLeft : whoOpens;
  return (chair) => {
    const m = chair.sheet.match;
    if (m.ending) return button("go", noting(chair, { kind: "confirm" }), say("umpire.confirm"));
    if (pause ?? (hasGoals(m) && !m.begun)) return button("go", noting(chair, { kind: "play" }), say("umpire.play"));
    const point = (side: Side) =>
      button(
        "side " + colour(side),
        noting(chair, { kind: "rally", side }),
        <em>{gamePoint(m, side) && say(matchPoint(m, side) ? "umpire.match_point" : `umpire.${m.format.set ?? "game"}_point`)}</em>,
        <strong>{shownPoints(m, side)}</strong>,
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
  const { match } = chair.sheet;
  const more = button("plain", () => (passing.menu = true), icon("more"), say("umpire.more"));
  if (hasGoals(match)) {
    const minus = (side: Side) => key({ kind: "deduct", side }, true, <b class={colour(side)} role="img" aria-label={say("umpire.deduct", { name: chair.terms.players[side] })}>−1</b>);
    const [left, right] = fromLeft(chair.sheet).map(minus);
    const middle = match.ending ? key({ kind: "undo" }, true, icon("undo"), say("umpire.undo")) : key({ kind: "finish" }, Boolean(match.begun), icon("clock"), say("umpire.finish"));
    return <nav>{[left, middle, more, right]}</nav>;
  }
  return (
    <nav>
      {key({ kind: "undo" }, true, icon("undo"), say("umpire.undo"))}
      {key({ kind: "let" }, !open && !pause, icon("again"), say("umpire.let"))}
      {!match.format.laws && key({ kind: "shuttle" }, true, <b>{[icon("shuttle"), used > 0 && used]}</b>, say("umpire.shuttle"))}
      {more}
    </nav>
  );
}
