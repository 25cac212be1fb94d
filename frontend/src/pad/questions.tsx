// What the pad asks the umpire, and the menu that leads to the rarer questions.
import { nameOf } from "../laws/calls";
import { both, decides, other, type Side, type Slot } from "../laws/format";
import { service, type Kind, type Match, type Player } from "../laws/match";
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

/** Whether a serve goes to one player of a pair. */
export const namesReceiver = ({ format }: Match): boolean => !format.laws || Boolean(format.laws.receiver);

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

/** Asks at the start of a game. After the first, and with no new toss, the laws leave less to choose. */
export const whoOpens: Question = (chair) => {
  const m = chair.sheet.match;
  const { laws } = m.format;
  if (!laws || m.finished.length === 0 || (laws.toss && decides(m.format, m.finished.length))) return whoServes(chair);
  return whichPlayer(chair, say("umpire.ask.serve"), (player) => {
    if (player.side !== m.serving) return false;
    // ITTF Law 2.13.4: the opener serves to the one who served to them.
    const receiver = (m.right[0] ^ m.right[1] ^ player.slot) as Slot;
    return laws.receiver ? noting(chair, { kind: "serve", ...player, receiver }) : asking(chair, whoReceives(player));
  });
};

const whoReceives =
  (server: Player): Question =>
  (chair) =>
    whichPlayer(
      chair,
      namesReceiver(chair.sheet.match) ? say("umpire.ask.receiver", { name: nameOf(chair.terms, server) }) : say("umpire.ask.next_server"),
      ({ side, slot }) => side !== server.side && noting(chair, { kind: "serve", ...server, receiver: slot }),
    );

/** Lists whatever the laws allow at this moment. */
export function menu(chair: Chair, stage: Stage, more: Child): Element {
  const { match } = chair.sheet;
  const hasService = service(match) !== "none";
  const item = (kind: Kind, choose: () => void, offered = true) =>
    offered && both.some((side) => !objection(chair.sheet, { kind, side })) && button("plain " + kind, choose, say("umpire.menu." + kind));
  return (
    <section class="menu">
      {item("ends", noting(chair, { kind: "ends", side: other(match.left) }), !stage.open)}
      {item("serve", asking(chair, whoServes), !stage.open)}
      {item("expedite", noting(chair, { kind: "expedite" }), !stage.open)}
      {(["yellow", "red", "black"] as const).map((card) => item(card, asking(chair, whose(card)), hasService))}
      {item("suspend", noting(chair, { kind: "suspend" }), hasService && !stage.open && !stage.pause)}
      {item("retire", asking(chair, whose("retire")))}
      {item("walkover", asking(chair, whichSide("walkover")))}
      {more}
      {otherLanguages()}
    </section>
  );
}
