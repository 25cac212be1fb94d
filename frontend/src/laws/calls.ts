// What the umpire says: the twin of internal/sport/laws/calls.go.
import { decides, other, type Pair, type Score, type Side } from "./format";
import { atStart, games, matchPoint, receiver, server, winner, type Match, type Player } from "./match";
import type { Args, Phrase } from "./phrase";

// In seconds.
export const warmUp = 120;
const readyToPlay = 90;
const notice = 20;

export interface Call extends Phrase {
  /** How many seconds into the warm-up or rest it is due; 0 for at once. */
  after: number;
}

export interface Umpire {
  players: Pair<readonly string[]>;
  court: string;
}

export const nameOf = (u: Umpire, { side = 0, slot = 0 }: Partial<Player>): string => u.players[side][slot] ?? "";

/** Returns what is said after the last action of a match, in order. */
export function calls(u: Umpire, m: Match): Call[] {
  const { last, cues, format, won } = m;
  const said: Call[] = [];
  if (format.laws) return said; // they are the BWF's
  let after = 0;
  const say = (code: string, args?: Args) => said.push({ code, args, after });

  function choices() {
    if (games(m).length === 0) {
      after = readyToPlay;
      say("call.ready");
      after = warmUp;
      say("call.sides", { right: u.players[other(m.left)], left: u.players[m.left] });
    } else if (last?.kind === "ends") {
      return;
    }
    say(m.doubles ? "call.serve_to" : "call.serve", { server: nameOf(u, server(m)), receiver: nameOf(u, receiver(m)) });
    play();
  }

  function play() {
    const played = m.finished.length;
    if (played > 0 && atStart(m)) say("call.next_game", { game: decides(format, played) ? { code: "call.final" } : ordinal(played + 1) });
    say("call.play", { score: spoken(m) });
  }

  function point() {
    if (cues.serviceOver) say("call.service_over");
    say("call.score", { score: spoken(m) });
    if (cues.interval) say("call.interval");
    if (cues.changeEnds) say("call.change_ends");
    if (cues.interval) rest(format.interval_rest);
  }

  function gameOver() {
    say("call.game");
    if (m.ending) {
      matchOver();
      return;
    }
    say("call.game_won", { game: ordinal(m.finished.length), names: u.players[m.serving], score: written(m.finished.slice(-1), m.serving) });
    if (won[0] === won[1]) say("call.games_all", { count: won[0] });
    rest(format.game_rest);
  }

  function matchOver() {
    const side = winner(m);
    if (side === undefined) {
      say("call.games_all", { count: won[0] });
      say("call.match_drawn");
    } else {
      say("call.match_won", { names: u.players[side], scores: written(games(m), side) });
    }
  }

  function rest(length: number) {
    if (length > notice) {
      after = length - notice;
      say("call.twenty_seconds", { court: u.court });
      say("call.twenty_seconds", { court: u.court });
    }
    after = length;
    play();
  }

  switch (last?.kind) {
    case undefined:
    case "serve":
    case "ends":
      choices();
      break;
    case "let":
      say("call.let");
      say("call.score", { score: spoken(m) });
      break;
    case "play":
      play();
      break;
    case "suspend":
      say("call.suspend");
      break;
    case "yellow":
    case "red":
    case "black":
    case "retire":
      say("call.player." + last.kind, { name: nameOf(u, last) });
  }

  if (cues.gameOver) gameOver();
  else if (cues.point) point();
  else if (m.ending && m.ending === last?.kind && m.ending !== "red") matchOver();
  return said;
}

/** The score as it is spoken, with the server's points first. */
function spoken(m: Match): Phrase {
  const own = m.score[m.serving];
  const theirs = m.score[other(m.serving)];
  let form = own === theirs ? "level" : "apart";
  if (m.cues.gamePoint) form = matchPoint(m, m.serving) ? "match_point" : "game_point";
  return { code: "call.form." + form, args: { own: points(own), other: own === theirs ? { code: "call.all" } : points(theirs) } };
}

function points(n: number): Phrase {
  return n === 0 ? { code: "call.love" } : { code: n < 0 ? "call.owed" : "call.points", args: { points: Math.abs(n) } };
}

function ordinal(game: number): Phrase {
  const name = ["first", "second", "third", "fourth"][game - 1];
  return name ? { code: "call.ordinal." + name } : { code: "call.numbered", args: { number: game } };
}

/** Writes games with the points of one side first. */
export const written = (scores: readonly Score[], first: Side): string => scores.map((game) => [game[first], game[other(first)]].join("-")).join(", ");
