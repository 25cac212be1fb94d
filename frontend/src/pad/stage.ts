// Where a match has got to as its umpire sees it, and what there is to say.
import { calls, warmUp, type Call, type Umpire } from "../laws/calls";
import { decides, total, type Format, type Side } from "../laws/format";
import { games, open, service, type Match } from "../laws/match";
import { blank, write, type Line, type Sheet, type Tap } from "../laws/sheet";

/** Who plays, and by which rules. */
export interface Terms extends Umpire {
  format: Format;
  needsWinner?: boolean | undefined;
  /** Of a second leg: each side's goals in the first. */
  firstLeg?: Match["score"] | undefined;
}

/** A side's goals, with those of any first leg. */
export const aggregate = (terms: Terms, m: Match, side: Side): number => (games(m)[0]?.[side] ?? 0) + (terms.firstLeg?.[side] ?? 0);

export const sheetOf = (terms: Terms, taps: readonly Tap[]): Sheet => taps.reduce(write, blank(open(terms.format, terms.players[0].length === 2)));

/** A time without rallies, which the umpire ends by calling "play". */
export interface Pause {
  kind: "warm_up" | "interval" | "interval_ends" | "ends" | "game" | "rest" | "suspended";
  /** The line that began it. */
  from: Line;
  /** The most seconds that it may take; 0 if the laws do not say. */
  length: number;
}

export interface Stage {
  /** What the umpire must say before a game can begin. */
  open?: "ends" | "server";
  pause?: Pause;
  /** The last action began a game. */
  opened?: boolean;
}

export function stageOf(sheet: Sheet): Stage {
  return service(sheet.match) === "none" ? {} : sheet.lines.reduce(advance, { open: "ends" });
}

function advance(stage: Stage, line: Line): Stage {
  const { cues, format, doubles, begun, ending } = line.match;
  const pause = (kind: Pause["kind"], length = 0) => ({ kind, from: line, length });
  if (line.kind === "shuttle") return stage;
  if (ending) return {};
  if (cues.gameOver) {
    const { finished } = line.match;
    const staysPut = service(line.match) === "by-games" && total(finished[finished.length - 1] ?? [0, 0]) % 2 === 0;
    if (format.laws?.toss && decides(format, finished.length)) return { open: "ends", pause: pause("rest", format.game_rest) };
    return { open: doubles ? "server" : undefined, pause: pause(staysPut ? "rest" : "game", format.game_rest) };
  }
  if (cues.interval) return { pause: pause(cues.changeEnds ? "interval_ends" : "interval", format.interval_rest) };
  if (cues.changeEnds) return { pause: pause("ends") };
  switch (line.kind) {
    case "ends":
      return { open: stage.open && "server", pause: stage.pause };
    case "serve":
      return { pause: stage.pause ?? (begun ? undefined : pause("warm_up", format.laws ? 0 : warmUp)) };
    case "suspend":
      return { pause: pause("suspended") };
    case "play":
      return { opened: stage.pause?.kind === "warm_up" || stage.pause?.kind === "game" };
    case "rally":
    case "let":
      return {};
  }
  return { ...stage, opened: false };
}

export const secondsInto = (pause: Pause): number => Math.max(0, Math.floor((Date.now() - pause.from.at) / 1000));

/** What to say now. The calls that end a pause wait for the umpire's "play", however early that comes. */
export function due(umpire: Umpire, m: Match, { open, pause, opened }: Stage): Call[] {
  const chose = !m.last || m.last.kind === "serve" || m.last.kind === "ends";
  if (!pause && !open) return calls(umpire, opened ? { ...m, last: { kind: "serve" } } : m).filter((call) => call.code !== "call.ready");

  // A card is news, even late in a pause.
  const carded = m.last?.kind === "yellow" || m.last?.kind === "red";
  const warnings = pause ? calls(umpire, pause.from.match).filter(({ after }) => after > 0 && after < pause.length && after <= secondsInto(pause)) : [];
  const news = chose || (warnings.length > 0 && !carded) ? [] : calls(umpire, m);
  return [...news.filter(({ after, code }) => after === 0 && code !== "call.play" && code !== "call.next_game"), ...warnings];
}
