// The court pad: it offers a court's matches, and says how they stand with the desk.
import { written } from "../laws/calls";
import { both } from "../laws/format";
import { games } from "../laws/match";
import { objection } from "../laws/sheet";
import { h, type Child } from "./dom";
import { Link, type Offer, type Receipt, type Scoresheet } from "./link";
import { button, colour, frame, icon, names, notice, otherLanguages, result, type Heading } from "./parts";
import { noting, type Chair } from "./questions";
import { scoring } from "./scoring";
import { redraw, type Pad } from "./screen";
import { sheetOf } from "./stage";
import { language, say } from "./words";

/** The scoresheet on which the umpire scores on, though it does not count. */
let defied = "";

export function courtPad(secret: string): Pad {
  const link = new Link(secret);
  void link.run(redraw);
  for (const type of ["online", "visibilitychange"]) addEventListener(type, link.hurry.bind(link));
  return { draw: () => draw(link), busy: () => link.current !== undefined || link.waiting() > 0, cutOff: () => link.contact === "lost" };
}

function draw(link: Link): Element {
  const { court, current: sheet } = link;
  const heading: Heading = {
    title: court ? courtName(court.court) : say("umpire.title"),
    detail: sheet ? matchName(sheet.offer) : court?.tournament.name,
    status: status(link),
    warning: warning(link),
  };
  if (!sheet) return frame("lobby", heading, lobby(link));

  const receipt = link.receipt(sheet);
  const aside = receipt.state === "aside";
  const keep = link.note.bind(link, sheet);
  const putAway = (look: string, label = say("umpire.put_away")) => button(look, link.putAway.bind(link, sheet), label);
  if (sheet.taps.length === 0) {
    const withdraw = button("plain", keep.bind(null, { kind: "leave" }), say("umpire.withdraw"));
    return frame("asking", heading, teams(sheet.offer), aside ? [notice("bad", say("umpire.not_given")), putAway("go", say("umpire.back"))] : [notice("warn", say("umpire.asking")), withdraw]);
  }
  if (aside && defied !== sheet.id) {
    const scoreOn = button("plain", () => (defied = sheet.id), say("umpire.score_on"));
    return frame("aside", heading, message(whyAside(receipt), say("umpire.aside_advice")), bothScores(sheet, receipt), putAway("go"), scoreOn);
  }
  const more = (chair: Chair) =>
    aside || receipt.refused ? putAway("plain") : !objection(chair.sheet, { kind: "leave" }) && button("plain", noting(chair, { kind: "leave" }), say("umpire.leave"));
  return scoring({ ...heading, warning: [heading.warning, trouble(receipt)] }, sheet, keep, more);
}

function warning(link: Link): Child {
  // In a match there is no room for the cause, and the desk is shown it too.
  if (link.outage) return notice("warn", link.current ? say("umpire.unsaved_taps") : say("umpire.unsaved", { cause: link.outage }));
  if (link.contact === "lost" && link.current && link.waiting() > 0) return notice("warn", say("umpire.score_on_offline"));
  return link.contact === "revoked" && notice("bad", say("umpire.revoked"), " ", link.waiting() > 0 && say("umpire.revoked_taps"));
}

/** As view.CourtName has it: "Court 3" for a number or a letter, and any longer name as it is. */
const courtName = (name: string) => (name.length <= 2 ? say("umpire.court", { court: name }) : name);

function matchName({ event_name, label, title, group, round }: Offer): string {
  const name = title?.[language.get()]?.replace(/^./, (first) => first.toUpperCase()) ?? label;
  const place = name ? [name] : [group && say("umpire.group", { group }), round && say("umpire.round", { round })];
  return [event_name, ...place].filter(Boolean).join(" · ");
}

function status(link: Link): Child {
  const count = link.waiting();
  if (link.contact === "unknown" && count === 0) return false;
  const good = link.contact === "good";
  const text = count > 0 ? say("umpire.waiting", { count }) : say(good ? (link.current ? "umpire.sent" : "umpire.connected") : link.outage ? "umpire.not_saving" : "umpire.offline");
  return (
    <p class={good ? "status good" : "status warn"}>
      {icon(good && count === 0 ? "check" : "clock")}
      {text}
    </p>
  );
}

const whyAside = ({ reason = "", moved_to: court }: Receipt) =>
  court ? say("umpire.aside.moved", { court }) : say("umpire.aside." + (["held", "result", "changed", "court", "cleared"].includes(reason) ? reason : "declined"));

function trouble(receipt: Receipt): Child {
  if (receipt.refused) return notice("bad", say("umpire.refused", { cause: receipt.refused }));
  return receipt.state === "aside" && notice("bad", whyAside(receipt), " ", say("umpire.not_counted"));
}

/** The pad's score, which does not count, beside the result that does. */
function bothScores({ terms, taps }: Scoresheet, { result: desks }: Receipt): Element {
  const played = games(sheetOf(terms, taps).match);
  return (
    <section class="card scores">
      <b>{terms.players.map((side) => side.join(" / ")).join(" – ")}</b>
      {desks && <p>{say("umpire.desk_has", { result: desks[language.get()] ?? "" })}</p>}
      {played.length > 0 && <p>{say("umpire.pad_has", { score: written(played, 0) })}</p>}
    </section>
  );
}

const message = (title: string, advice: string) => (
  <section class="message" role="status">
    <h2>{title}</h2>
    <p>{advice}</p>
  </section>
);

function lobby(link: Link): Child {
  const offer = link.contact === "revoked" ? undefined : link.court?.offer;
  return [<div class="earlier">{earlier(link)}</div>, offer ? offered(link, offer) : idle(link), <footer>{otherLanguages()}</footer>];
}

function idle({ contact, outage }: Link): Child {
  if (outage) return false;
  if (contact === "unknown") return message(say("umpire.connecting"), "");
  if (contact === "lost") return message(say("umpire.unreachable"), say("umpire.unreachable_advice"));
  return contact === "good" && message(say("umpire.no_match"), say("umpire.no_match_advice"));
}

/** What became of the matches that were confirmed on this pad. */
function earlier(link: Link): Child {
  const report = (each: Scoresheet) => {
    const sheet = sheetOf(each.terms, each.taps);
    const receipt = link.receipt(each);
    const unsent = link.waiting([each]) > 0;
    if (sheet.closed !== "confirm" || !(unsent || link.isRecent(each))) return false;
    if (receipt.state === "aside") return [notice("warn", whyAside(receipt)), bothScores(each, receipt)];
    const fate = unsent ? notice("warn", say("umpire.result_unsent")) : notice("good", say(receipt.state === "waiting" ? "umpire.result_waits" : "umpire.result_recorded"));
    return [result(each.terms, sheet), receipt.refused ? trouble(receipt) : fate];
  };
  return link.sheets.map(report);
}

function offered(link: Link, offer: Offer): Element {
  return (
    <section class="offer">
      <h2>
        <small>{say(offer.held ? "umpire.in_play" : offer.called ? "umpire.called" : "umpire.next")}</small>
        {matchName(offer)}
      </h2>
      {teams(offer)}
      {offer.held && <p>{[written(offer.games ?? [], 0), say(offer.moved ? "umpire.moved" : "umpire.held")].filter(Boolean).join(" · ")}</p>}
      {button("go", link.take.bind(link, offer), say(offer.moved ? "umpire.go_on" : offer.held ? "umpire.take_over" : "umpire.start"))}
    </section>
  );
}

const teams = (offer: Offer) => (
  <div class="teams">
    {both.map((side) => (
      <p class={"card team " + colour(side)}>
        {names(offer, side)}
        <small>{offer.clubs?.[side]}</small>
      </p>
    ))}
  </div>
);
