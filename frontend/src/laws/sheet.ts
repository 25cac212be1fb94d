// A match as its taps leave it: the twin of internal/rules/scoresheet.
import { apply, refusal, type Reason } from "./action";
import type { Action, Kind, Match } from "./match";

export type Note = Omit<Action, "kind"> & { kind: Kind | "start" | "shuttle" | "undo" | "confirm" | "leave" };

/** A note with its time, as Date.now() gives it. */
export type Tap = Note & { at: number };

/** An action or a shuttle that stands, and the match after it. */
export type Line = Tap & { match: Match };

export type Sheet = Readonly<{
  opening: Match;
  match: Match;
  lines: readonly Line[];
  taps: number;
  closed?: "confirm" | "leave";
}>;

export const blank = (opening: Match): Sheet => ({ opening, match: opening, lines: [], taps: 0 });

export const shuttles = (s: Sheet): number => s.lines.filter((line) => line.kind === "shuttle").length;

const played = (s: Sheet) => s.lines.some((line) => !["serve", "ends", "shuttle"].includes(line.kind));

export function objection(s: Sheet, note: Note): Reason | "closed" | "nothing_to_undo" | "not_over" | undefined {
  if (s.closed) return "closed";
  switch (note.kind) {
    case "start":
      return s.taps > 0 ? "begun" : undefined;
    case "leave":
      return played(s) ? "begun" : undefined;
    case "undo":
      return s.lines.length > 0 ? undefined : "nothing_to_undo";
    case "confirm":
      return s.match.ending ? undefined : "not_over";
    case "shuttle":
      return undefined;
  }
  return refusal(s.match, { ...note, kind: note.kind });
}

/** Returns the sheet after a tap that has no objection. */
export function write(before: Sheet, tap: Tap): Sheet {
  const s = { ...before, taps: before.taps + 1 };
  switch (tap.kind) {
    case "start":
      return s;
    case "confirm":
    case "leave":
      return { ...s, closed: tap.kind };
    case "undo":
      return { ...s, lines: s.lines.slice(0, -1), match: s.lines[s.lines.length - 2]?.match ?? s.opening };
  }
  const match = tap.kind === "shuttle" ? s.match : apply(s.match, { ...tap, kind: tap.kind });
  return { ...s, match, lines: [...s.lines, { ...tap, match }] };
}
