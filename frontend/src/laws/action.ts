// What can happen in a match: the twin of badminton/action.go.
import { leader, other, plusOne, put, type Slot } from "./format";
import { atStart, service, serviceCourt, type Action, type Match } from "./match";
import { point } from "./point";

/** The codes that laws.Fault gives the same reasons. */
export type Reason = "action" | "over" | "begun" | "suspended" | "serving_side" | "warned";

export function refusal(m: Match, { kind, side = 0, slot = 0, receiver = 0 }: Action): Reason | undefined {
  const slots = m.doubles ? [0, 1] : [0];
  if (![0, 1].includes(side) || !slots.includes(slot) || !slots.includes(receiver)) return "action";
  if (m.ending && kind !== "yellow" && kind !== "red") return "over";
  const hasGoals = service(m) === "none";
  switch (kind) {
    case "rally":
    case "let":
    case "suspend":
      return m.suspended ? "suspended" : undefined;
    case "expedite":
      return (m.format.laws?.turn ?? 0) < 2 || m.expedited ? "action" : undefined;
    case "deduct":
      return hasGoals && m.score[side] > m.format.start[side] ? undefined : "action";
    case "finish":
      return hasGoals ? undefined : "action";
    case "retire":
    case "black":
      return hasGoals ? "action" : undefined;
    case "serve": {
      if (service(m)) return hasGoals ? "action" : undefined;
      if (m.rallied) return "begun";
      const byToss = m.finished.length === 0 && atStart(m);
      return byToss || side === m.serving ? undefined : "serving_side";
    }
    case "yellow":
      return !service(m) && m.carded[side] ? "warned" : undefined;
    case "walkover":
      return m.begun ? "begun" : undefined;
    case "ends":
    case "play":
    case "red":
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
      const court = service(m) ? 0 : serviceCourt({ ...m, serving: side });
      const opener = side !== m.serving && (!m.rallied || service(m) !== "to-winner") ? other(m.opener) : m.opener;
      const onRight = (player: Slot) => (player ^ court) as Slot;
      return { ...m, serving: side, opener, right: put([onRight(receiver), onRight(receiver)], side, onRight(slot)) };
    }
    case "ends":
      return { ...m, left: side };
    case "suspend":
      return { ...m, suspended: true };
    case "yellow":
    case "red": {
      const carded = { ...m, carded: put(m.carded, side, true) };
      const costsPoint = kind === "red" && (!service(m) || m.format.laws?.penalty);
      return costsPoint && m.begun && !m.ending ? point(carded, other(side)) : carded;
    }
    case "black":
    case "retire":
    case "walkover":
      return { ...m, ending: kind, forfeit: side };
    case "expedite":
      return { ...m, expedited: true };
    case "deduct":
      return { ...m, score: put(m.score, side, m.score[side] - 1) };
    case "finish":
      return { ...m, ending: kind, finished: [m.score], won: m.score[0] === m.score[1] ? m.won : plusOne(m.won, leader(m.score)) };
  }
}
