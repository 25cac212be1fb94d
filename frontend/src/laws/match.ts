// The state of a match: the twin of badminton/match.go. A test in
// internal/browser holds this folder equal to the Go laws.
import { both, gameOf, leader, other, playedOut, plusOne, total, toWin, wonBy, type Format, type Laws, type Pair, type Score, type Side, type Slot } from "./format";

export interface Player {
  side: Side;
  slot: Slot;
}

/** A service court, as seen when facing the net: 0 is the right one. */
export type Court = 0 | 1;

export type Kind = "rally" | "let" | "serve" | "ends" | "suspend" | "play" | "yellow" | "red" | "black" | "retire" | "walkover" | "expedite" | "deduct" | "finish";

/** As in Go's JSON, a number that is left out is 0. */
export interface Action {
  kind: Kind;
  side?: Side;
  slot?: Slot;
  receiver?: Slot;
}

/** What the last action brought about. */
export type Cues = Partial<Record<"point" | "serviceOver" | "interval" | "changeEnds" | "gameOver" | "tennisGame" | "gamePoint", boolean>>;

export type Match = Readonly<{
  format: Format;
  doubles: boolean;

  finished: readonly Score[];
  won: Score;
  score: Score;
  /** Of a game of tennis. */
  points: Score;

  serving: Side;
  /** The side that served first in this game; in tennis, in these points. */
  opener: Side;
  /** In doubles, the slot in each side's right court; outside badminton, whose turn it is. */
  right: Pair<Slot>;
  /** The side on the umpire's left. */
  left: Side;

  begun?: boolean;
  suspended?: boolean;
  expedited?: boolean;
  /** This game has had a rally. */
  rallied?: boolean;
  carded: Pair<boolean>;
  ending?: Kind;
  /** The side that gave up or was disqualified. */
  forfeit?: Side;

  last?: Action;
  cues: Cues;
}>;

export function open(format: Format, doubles: boolean): Match {
  const right = format.laws ? ([0, 0] as const) : ([1, 1] as const);
  return { format, doubles, finished: [], won: [0, 0], score: format.start, points: [0, 0], serving: 0, opener: 0, right, left: 0, carded: [false, false], cues: {} };
}

/** How the serve passes, unless as in badminton. */
export const service = (m: Match): Laws["service"] => m.format.laws?.service;

export function isTieBreak(m: Match): boolean {
  const game = gameOf(m.format, m.finished.length);
  return service(m) === "by-games" && !m.ending && both.every((side) => m.score[side] + 1 >= toWin(game, m.score[other(side)]));
}

/** Whether the next point would give a side its game of tennis, or the tie-break. */
export const winsTennisGame = (m: Match, side: Side): boolean => m.points[side] + 1 >= Math.max(isTieBreak(m) ? 7 : 4, m.points[other(side)] + 2);

/** A side's points as a scoreboard shows them: the twin of laws.Points. */
export function shownPoints(m: Match, side: Side): string {
  const own = m.points[side];
  if (service(m) !== "by-games") return String(m.score[side]);
  if (isTieBreak(m)) return String(own);
  return own > 3 && own > m.points[other(side)] ? "AD" : (["0", "15", "30"][own] ?? "40");
}

export const atStart = (m: Match): boolean => m.score[0] === m.format.start[0] && m.score[1] === m.format.start[1];

/** The finished games, then the one in play if a point has been scored in it. */
export const games = (m: Match): readonly Score[] => (atStart(m) || playedOut(m.format, m.won) || m.ending === "finish" ? m.finished : [...m.finished, m.score]);

export function gamePoint(m: Match, side: Side): boolean {
  if (service(m) === "none" || (service(m) === "by-games" && !winsTennisGame(m, side))) return false;
  return !m.ending && wonBy(gameOf(m.format, m.finished.length), side, plusOne(m.score, side));
}

export function matchPoint(m: Match, side: Side): boolean {
  const won = plusOne(m.won, side);
  return gamePoint(m, side) && playedOut(m.format, won) && won[side] > won[other(side)];
}

/** There is no winner while the match runs, nor if it ended level. */
export function winner(m: Match): Side | undefined {
  if (m.forfeit !== undefined) return other(m.forfeit);
  return m.ending && m.won[0] !== m.won[1] ? leader(m.won) : undefined;
}

export const serviceCourt = (m: Match): Court => ((service(m) ? total(m.points) : m.score[m.serving]) & 1) as Court;

export function inCourt(m: Match, side: Side, court: Court): Player {
  const turned = service(m) ? serviceCourt(m) : 0;
  return { side, slot: m.doubles ? ((m.right[side] ^ court ^ turned) as Slot) : 0 };
}

export const server = (m: Match): Player => inCourt(m, m.serving, serviceCourt(m));

export const receiver = (m: Match): Player => inCourt(m, other(m.serving), serviceCourt(m));
