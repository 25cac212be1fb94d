// What follows from a point: the twin of badminton/point.go.
import { decides, gameOf, other, playedOut, plusOne, put, reached, total, wonBy, type Side } from "./format";
import { gamePoint, isTieBreak, service, winsTennisGame, type Cues, type Match } from "./match";

export function point(before: Match, side: Side): Match {
  const m = cued(before, { point: true });
  if (service(m) === "none") return { ...m, score: plusOne(m.score, side) };
  const after = service(m) === "by-games" ? tennisPoint(m, side) : rallyPoint(m, side);
  return after.cues.changeEnds ? { ...after, left: other(after.left) } : after;
}

const cued = (m: Match, cues: Cues): Match => ({ ...m, cues: { ...m.cues, ...cues } });

/** Gives the turn in a side to the other player. */
const swapped = (m: Match, side: Side): Match => ({ ...m, right: put(m.right, side, other(m.right[side])) });

const passService = (m: Match): Match => cued({ ...swapped(m, m.serving), serving: other(m.serving) }, { serviceOver: true });

function rallyPoint(before: Match, side: Side): Match {
  const { format, finished } = before;
  const game = gameOf(format, finished.length);
  const scored = { ...before, score: plusOne(before.score, side) };
  if (wonBy(game, side, scored.score)) return endGame(scored, side, true);

  const played = total(scored.score) - total(game.start);
  const every = format.laws?.ends_every?.[decides(format, finished.length) ? 1 : 0] ?? 0;
  const comesTo = (mark: number) => !reached(game, mark, before.score) && reached(game, mark, scored.score);
  const isHalfway = comesTo(game.change_ends);
  const m = cued(scored, {
    gamePoint: gamePoint(scored, side) && [game.target - 1, game.cap - 1].includes(scored.score[side]),
    interval: comesTo(game.interval),
    changeEnds: isHalfway || (every > 0 && played % every === 0),
  });
  // Law 11.1: only a pair that wins on its own serve changes courts.
  if (!service(m)) return side === m.serving ? swapped(m, side) : cued({ ...m, serving: side }, { serviceOver: true });

  const isLate = Boolean(m.expedited) || Math.min(...m.score) >= game.target - 1;
  const passes = service(m) === "to-winner" ? side !== m.serving : isLate || played % (format.laws?.turn ?? 1) === 0;
  const served = passes ? passService(m) : m;
  return isHalfway && format.laws?.receiver ? swapped(served, other(served.serving)) : served;
}

function tennisPoint(before: Match, side: Side): Match {
  if (!winsTennisGame(before, side)) {
    const m = { ...before, points: plusOne(before.points, side) };
    if (!isTieBreak(m)) return m;
    return cued(total(m.points) % 2 === 1 ? passService(m) : m, { changeEnds: total(m.points) % 6 === 0 });
  }
  const served = before.serving === before.opener ? passService(before) : before;
  const m = cued({ ...served, opener: served.serving, points: [0, 0], score: plusOne(before.score, side) }, { tennisGame: true });
  const isOdd = total(m.score) % 2 === 1;
  return wonBy(gameOf(m.format, m.finished.length), side, m.score) ? endGame(m, side, isOdd) : cued(m, { changeEnds: isOdd });
}

function endGame(before: Match, side: Side, changesEnds: boolean): Match {
  const filed: Match = {
    ...before,
    cues: { point: true, gameOver: true, tennisGame: before.cues.tennisGame },
    finished: [...before.finished, before.score],
    won: plusOne(before.won, side),
    serving: service(before) ? before.serving : side,
    rallied: false,
  };
  if (playedOut(filed.format, filed.won)) return { ...filed, ending: filed.last?.kind };
  const m = { ...filed, left: changesEnds ? other(filed.left) : filed.left, score: filed.format.start };
  if (!service(m)) return { ...m, right: [1, 1] };
  if (service(m) === "by-games") return m;
  const opener = other(m.opener);
  return { ...(m.serving === opener ? swapped(m, other(opener)) : m), opener, serving: opener };
}
