// The rules of a format and of its games: the twin of badminton/format.go and game.go.

/** The home side is 0. A player's slot in a pair is counted the same way. */
export type Side = 0 | 1;
export type Slot = 0 | 1;
export type Pair<T> = readonly [T, T];
export type Score = Pair<number>;

export const both = [0, 1] as const;

export const other = (side: Side): Side => (side ? 0 : 1);

export const leader = (score: Score): Side => (score[1] > score[0] ? 1 : 0);

/** Returns the pair with one side's value replaced. */
export const put = <T>(pair: Pair<T>, side: Side, value: T): Pair<T> => (side ? [pair[0], value] : [value, pair[1]]);

export const plusOne = (score: Score, side: Side): Score => put(score, side, score[side] + 1);

/** The twin of badminton.Laws. Badminton has none. */
export interface Laws {
  service?: "to-winner" | "in-turns" | "by-games" | "none";
  turn?: number;
  receiver?: boolean;
  toss?: boolean;
  ends_every?: Pair<number>;
  penalty?: boolean;
}

export const total = (score: Score): number => score[0] + score[1];

/** As laws.Scoring writes it. */
export interface Format {
  games: number;
  play_all: boolean;
  target: number;
  setting: "none" | "two-clear" | "to-cap";
  cap: number;
  interval: number;
  decider: { target: number; cap: number; interval: number; change_ends: number };
  start: Score;
  interval_rest: number;
  game_rest: number;
  laws?: Laws;
  set?: string;
}

export type Game = Pick<Format, "setting" | "start"> & Format["decider"];

export const decides = (f: Format, index: number): boolean => f.games % 2 === 1 && index === f.games - 1;

export function gameOf(f: Format, index: number): Game {
  if (!decides(f, index)) return { ...f, change_ends: 0 };
  const { target, cap, interval, change_ends } = f.decider;
  return { ...f, target: target || f.target, cap: cap || f.cap, interval: interval || f.interval, change_ends };
}

/** Whether a match ends when the sides have won these games. */
export const playedOut = (f: Format, won: Score): boolean => won[0] + won[1] >= f.games || (!f.play_all && 2 * won[leader(won)] > f.games);

export function toWin(g: Game, against: number): number {
  if (against < g.target - 1 || g.setting === "none") return g.target;
  if (g.setting === "to-cap" || (g.cap > 0 && against >= g.cap - 2)) return g.cap;
  return against + 2;
}

export const wonBy = (g: Game, side: Side, score: Score): boolean => score[side] >= toWin(g, score[other(side)]);

const halfway = (points: number) => (points + 1) >> 1;

/** Whether a side has come to a mid-game mark, which a handicap moves with the side's halfway point. */
export const reached = (g: Game, mark: number, score: Score): boolean =>
  mark > 0 && both.some((side) => score[side] >= mark + halfway(g.target + g.start[side]) - halfway(g.target));
