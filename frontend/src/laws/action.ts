// What can happen in a match: the twin of badminton/action.go.
import { gameOf, other, playedOut, plusOne, put, reached, wonBy, type Side, type Slot } from "./format";
import { atStart, gamePoint, serviceCourt, type Action, type Match } from "./match";

/** The codes that laws.Fault gives the same reasons. */
export type Reason = "action" | "over" | "begun" | "suspended" | "serving_side" | "warned";

export function refusal(m: Match, { kind, side = 0, slot = 0, receiver = 0 }: Action): Reason | undefined {
  const slots = m.doubles ? [0, 1] : [0];
  if (![0, 1].includes(side) || !slots.includes(slot) || !slots.includes(receiver)) return "action";
  if (m.ending && kind !== "yellow" && kind !== "red") return "over";
  switch (kind) {
    case "rally":
    case "let":
    case "suspend":
      return m.suspended ? "suspended" : undefined;
    case "serve": {
      if (m.rallied) return "begun";
      const byToss = m.finished.length === 0 && atStart(m);
      return byToss || side === m.serving ? undefined : "serving_side";
    }
    case "yellow":
      return m.carded[side] ? "warned" : undefined;
    case "walkover":
      return m.begun ? "begun" : undefined;
    case "ends":
    case "play":
    case "red":
    case "black":
    case "retire":
      return undefined;
  }
  return "action";
}

/** Returns the match after an action that has no refusal. */
export function apply(before: Match, action: Action): Match {
  const { kind, side = 0, slot = 0, receiver = 0 } = action;
  const m: Match = { ...before, last: action, cues: {} };
  switch (kind) {
    case "rally":
      return point({ ...m, begun: true, rallied: true }, side);
    case "let":
    case "play":
      return { ...m, begun: true, suspended: false };
    case "serve": {
      const court = serviceCourt({ ...m, serving: side });
      const onRight = (player: Slot) => (player ^ court) as Slot;
      return { ...m, serving: side, right: put([onRight(receiver), onRight(receiver)], side, onRight(slot)) };
    }
    case "ends":
      return { ...m, left: side };
    case "suspend":
      return { ...m, suspended: true };
    case "yellow":
    case "red": {
      const carded = { ...m, carded: put(m.carded, side, true) };
      return kind === "red" && m.begun && !m.ending ? point(carded, other(side)) : carded;
    }
    case "black":
    case "retire":
    case "walkover":
      return { ...m, ending: kind, forfeit: side };
  }
}

/** Gives a side a point, and with it the serve. */
function point(before: Match, side: Side): Match {
  const game = gameOf(before.format, before.finished.length);
  const m = { ...before, score: plusOne(before.score, side) };
  if (wonBy(game, side, m.score)) return endGame(m, side);

  const comesTo = (mark: number) => !reached(game, mark, before.score) && reached(game, mark, m.score);
  const cues = {
    point: true,
    serviceOver: side !== m.serving,
    gamePoint: gamePoint(m, side) && [game.target - 1, game.cap - 1].includes(m.score[side]),
    interval: comesTo(game.interval),
    changeEnds: comesTo(game.change_ends),
  };
  // Law 11.1: only a pair that wins on its own serve changes courts.
  const right = cues.serviceOver ? m.right : put(m.right, side, other(m.right[side]));
  return { ...m, cues, right, serving: side, left: cues.changeEnds ? other(m.left) : m.left };
}

function endGame(before: Match, side: Side): Match {
  const m: Match = {
    ...before,
    cues: { point: true, gameOver: true },
    finished: [...before.finished, before.score],
    won: plusOne(before.won, side),
    serving: side,
    rallied: false,
  };
  if (playedOut(m.format, m.won)) return { ...m, ending: m.last?.kind };
  return { ...m, left: other(m.left), score: m.format.start, right: [1, 1] };
}
