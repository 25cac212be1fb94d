// The state of a match: the twin of badminton/match.go. A test in
// internal/browser holds this folder equal to the Go laws.
import { gameOf, leader, other, playedOut, plusOne, wonBy, type Format, type Pair, type Score, type Side, type Slot } from "./format";

export interface Player {
  side: Side;
  slot: Slot;
}

/** A service court, as seen when facing the net: 0 is the right one. */
export type Court = 0 | 1;

export type Kind = "rally" | "let" | "serve" | "ends" | "suspend" | "play" | "yellow" | "red" | "black" | "retire" | "walkover";

/** As in Go's JSON, a number that is left out is 0. */
export interface Action {
  kind: Kind;
  side?: Side;
  slot?: Slot;
  receiver?: Slot;
}

/** What the last action brought about. */
export type Cues = Partial<Record<"point" | "serviceOver" | "interval" | "changeEnds" | "gameOver" | "gamePoint", boolean>>;

export type Match = Readonly<{
  format: Format;
  doubles: boolean;

  finished: readonly Score[];
  won: Score;
  score: Score;

  serving: Side;
  /** In doubles, the slot that stands in each side's right court. */
  right: Pair<Slot>;
  /** The side on the umpire's left. */
  left: Side;

  begun?: boolean;
  suspended?: boolean;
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
  return { format, doubles, finished: [], won: [0, 0], score: format.start, serving: 0, right: [1, 1], left: 0, carded: [false, false], cues: {} };
}

export const atStart = (m: Match): boolean => m.score[0] === m.format.start[0] && m.score[1] === m.format.start[1];

/** The finished games, then the one in play if a point has been scored in it. */
export const games = (m: Match): readonly Score[] => (atStart(m) || playedOut(m.format, m.won) ? m.finished : [...m.finished, m.score]);

export const gamePoint = (m: Match, side: Side): boolean => !m.ending && wonBy(gameOf(m.format, m.finished.length), side, plusOne(m.score, side));

export function matchPoint(m: Match, side: Side): boolean {
  const won = plusOne(m.won, side);
  return gamePoint(m, side) && playedOut(m.format, won) && won[side] > won[other(side)];
}

/** There is no winner while the match runs, nor if it ended level. */
export function winner(m: Match): Side | undefined {
  if (m.forfeit !== undefined) return other(m.forfeit);
  return m.ending && m.won[0] !== m.won[1] ? leader(m.won) : undefined;
}

export const serviceCourt = (m: Match): Court => (m.score[m.serving] & 1) as Court;

export const inCourt = (m: Match, side: Side, court: Court): Player => ({ side, slot: m.doubles ? ((m.right[side] ^ court) as Slot) : 0 });

export const server = (m: Match): Player => inCourt(m, m.serving, serviceCourt(m));

export const receiver = (m: Match): Player => inCourt(m, other(m.serving), serviceCourt(m));
