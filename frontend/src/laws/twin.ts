// Lets a test in Go ask what the twin makes of its vectors. No page loads this.
import { calls, type Umpire } from "./calls";
import { both, type Format } from "./format";
import { gamePoint, games, inCourt, matchPoint, open, receiver, server, serviceCourt, shownPoints, winner, isTieBreak, type Player } from "./match";
import { word, type Catalogue } from "./phrase";
import { blank, objection, shuttles, write, type Sheet, type Tap } from "./sheet";

interface Vector extends Umpire {
  format: Format;
  language: string;
  taps: Tap[];
}

/** Describes a sheet as its blank self, and then after each tap. */
function follow(catalogue: Catalogue, vector: Vector): string[] {
  let sheet = blank(open(vector.format, vector.players[0].length === 2));
  const states = [describe(catalogue, vector, sheet)];
  for (const tap of vector.taps) {
    const refused = objection(sheet, tap);
    if (!refused) sheet = write(sheet, tap);
    states.push(refused ?? describe(catalogue, vector, sheet));
  }
  return states;
}

function describe(catalogue: Catalogue, umpire: Umpire, sheet: Sheet): string {
  const m = sheet.match;
  const player = (p: Player) => [p.side, p.slot];
  const { point, serviceOver, interval, changeEnds, gameOver, tennisGame, gamePoint: called } = m.cues;
  return JSON.stringify([
    [m.score, m.won, games(m), m.points, isTieBreak(m), m.format.laws?.service === "by-games" && !m.ending ? both.map((side) => shownPoints(m, side)) : ["", ""]],
    [player(server(m)), player(receiver(m)), serviceCourt(m), m.left],
    both.map((side) => [player(inCourt(m, side, 0)), player(inCourt(m, side, 1)), gamePoint(m, side), matchPoint(m, side)]),
    [point, serviceOver, interval, changeEnds, gameOver, tennisGame, called].map(Boolean),
    [m.ending ?? "", winner(m) ?? -1],
    [sheet.taps, shuttles(sheet), sheet.closed === "confirm", sheet.closed === "leave"],
    calls(umpire, m).map((call) => [call.after, word(catalogue, call)]),
  ]);
}

Object.assign(window, {
  twin: (words: Record<string, Catalogue>, vectors: Vector[]) => vectors.map((vector) => follow(words[vector.language] ?? {}, vector)),
});
