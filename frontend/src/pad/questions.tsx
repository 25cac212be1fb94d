// What the pad asks the umpire, and the menu that leads to the rarer questions.
import { nameOf } from "../laws/calls";
import { both, other, type Side } from "../laws/format";
import type { Kind, Player } from "../laws/match";
import { objection, type Note, type Sheet } from "../laws/sheet";
import { h, type Child } from "./dom";
import { button, colour, names, otherLanguages } from "./parts";
import type { Stage, Terms } from "./stage";
import { say } from "./words";

/** A match on the pad, and the two things that an umpire can do to it. */
export interface Chair {
  terms: Terms;
  sheet: Sheet;
  note: (note: Note) => void;
  /** Puts a question in place of the buttons, until the next note. */
  ask: (question?: Question) => void;
}

export type Question = (chair: Chair) => Element;

export const fromLeft = ({ match }: Sheet): Side[] => [match.left, other(match.left)];

export const noting = (chair: Chair, note: Note) => (): void => {
  chair.note(note);
};

export const asking = (chair: Chair, question?: Question) => (): void => {
  chair.ask(question);
};

export const question = (text: string, ...columns: Child[]): Element => (
  <section class="question">
    <h2>{text}</h2>
    <div class="answers">{columns}</div>
  </section>
);

/** Offers each player at their end of the court, if there is an answer for them. */
function whichPlayer({ terms, sheet }: Chair, text: string, answer: (player: Player) => (() => void) | false): Element {
  const column = (side: Side) => {
    const buttons = both.slice(0, terms.players[side].length).flatMap((slot) => {
      const choose = answer({ side, slot });
      return choose ? [button("side " + colour(side), choose, <span>{nameOf(terms, { side, slot })}</span>)] : [];
    });
    return buttons.length > 0 && <div>{buttons}</div>;
  };
  return question(text, fromLeft(sheet).map(column));
}

const whichSide =
  (kind: Kind): Question =>
  (chair) =>
    question(
      say("umpire.ask." + kind),
      fromLeft(chair.sheet).map((side) => button("side " + colour(side), noting(chair, { kind, side }), names(chair.terms, side))),
    );

const whose =
  (kind: Kind): Question =>
  (chair) =>
    whichPlayer(chair, say("umpire.ask." + kind), (player) => !objection(chair.sheet, { kind, ...player }) && noting(chair, { kind, ...player }));

export const whoIsLeft = whichSide("ends");

export const whoServes: Question = (chair) =>
  whichPlayer(chair, say("umpire.ask.serve"), (player) => {
    const serve = { kind: "serve", ...player } as const;
    return !objection(chair.sheet, serve) && (chair.sheet.match.doubles ? asking(chair, whoReceives(player)) : noting(chair, serve));
  });

const whoReceives =
  (server: Player): Question =>
  (chair) =>
    whichPlayer(
      chair,
      say("umpire.ask.receiver", { name: nameOf(chair.terms, server) }),
      ({ side, slot }) => side !== server.side && noting(chair, { kind: "serve", ...server, receiver: slot }),
    );

/** Lists whatever the laws allow at this moment. */
export function menu(chair: Chair, stage: Stage, more: Child): Element {
  const { match } = chair.sheet;
  const item = (kind: Kind, choose: () => void, offered = true) =>
    offered && both.some((side) => !objection(chair.sheet, { kind, side })) && button("plain " + kind, choose, say("umpire.menu." + kind));
  return (
    <section class="menu">
      {item("ends", noting(chair, { kind: "ends", side: other(match.left) }), !stage.open)}
      {item("serve", asking(chair, whoServes), !stage.open)}
      {(["yellow", "red", "black"] as const).map((card) => item(card, asking(chair, whose(card))))}
      {item("suspend", noting(chair, { kind: "suspend" }), !stage.open && !stage.pause)}
      {item("retire", asking(chair, whose("retire")))}
      {item("walkover", asking(chair, whichSide("walkover")))}
      {more}
      {otherLanguages()}
    </section>
  );
}
