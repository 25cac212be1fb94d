// The free pad: a friendly match that stays on the phone.
import { both, type Format, type Side } from "../laws/format";
import type { Note } from "../laws/sheet";
import { h } from "./dom";
import { Kept } from "./kept";
import { button, colour, frame, notice, otherLanguages, result } from "./parts";
import { asking, question, type Chair } from "./questions";
import { scoring, tapped, type Scored } from "./scoring";
import { redraw, type Pad } from "./screen";
import { sheetOf } from "./stage";
import { given, language, say } from "./words";

const match = new Kept<(Scored & { rules: string }) | null>("friendly", null);

/** The fields of the form, which the next match will mostly want again. */
const form = new Kept<Partial<Record<string, string>>>("form", { players: "2", format: "bwf-21" });

let problem = "";

export function freePad(): Pad {
  return { draw, busy: () => match.get()?.taps.every((tap) => tap.kind !== "confirm") ?? false };
}

function draw(): Element {
  const title = say("umpire.friendly");
  const kept = match.get();
  if (!kept) return frame("setup", { title, status: otherLanguages() }, setup());

  const named = given.formats.find(({ name }) => name === kept.rules);
  const heading = { title, detail: named ? say(named.title) : kept.rules };
  const sheet = sheetOf(kept.terms, kept.taps);
  if (sheet.closed) return frame("done", heading, result(kept.terms, sheet), button("go", forget, say("umpire.new_match")));

  const abandon = () => question(say("umpire.ask.abandon"), button("go danger", forget, say("umpire.abandon")));
  return scoring(heading, kept, keep, (chair: Chair) => button("plain", asking(chair, abandon), say("umpire.abandon")));
}

function keep(note: Note): void {
  const kept = match.get();
  if (kept) match.set(tapped(kept, note));
}

function forget(): void {
  match.set(null);
}

const fieldOf = (side: Side, slot: number) => "p" + String(2 * side + slot + 1);

/** A player with no name is A1, A2, B1 or B2. */
const standIn = (side: Side, slot: number) => (side ? "B" : "A") + String(slot + 1);

function setup(): Element {
  const fields = form.get();
  const remember = (event: Event) => {
    const { name, value } = event.target as HTMLInputElement;
    form.set({ ...form.get(), [name]: value });
    problem = "";
  };
  const size = (players: string, label: string) => (
    <label>
      <input type="radio" name="players" value={players} checked={fields.players === players} />
      {label}
    </label>
  );
  const side = (side: Side) => (
    <fieldset class={"card team " + colour(side)}>
      <legend>{say("umpire.side", { letter: side ? "B" : "A" })}</legend>
      {both.map((slot) => (
        <input
          name={fieldOf(side, slot)}
          value={fields[fieldOf(side, slot)]}
          aria-label={say("umpire.player", { label: standIn(side, slot) })}
          placeholder={say("umpire.player", { label: standIn(side, slot) })}
          hidden={slot >= Number(fields.players)}
          maxlength="60"
          autocomplete="off"
        />
      ))}
    </fieldset>
  );
  const option = (name: string, label: string) => (
    <option value={name} selected={fields.format === name}>
      {label}
    </option>
  );
  return (
    <div class="fields" oninput={remember}>
      <div class="sizes">{[size("1", say("umpire.singles")), size("2", say("umpire.doubles"))]}</div>
      {both.map(side)}
      <div class="field">
        <label for="format">{say("umpire.format")}</label>
        <select id="format" name="format">
          {given.formats.map(({ name, title }) => option(name, say(title)))}
          {option("", say("umpire.own_format"))}
        </select>
      </div>
      <div class="field" hidden={fields.format !== ""}>
        <label for="own">{say("umpire.rules")}</label>
        <input id="own" name="own" value={fields.own} maxlength="300" autocapitalize="none" aria-describedby="own-hint" />
        <small id="own-hint">{say("umpire.rules_hint")}</small>
      </div>
      {problem && notice("bad", problem)}
      {button("go", () => void begin().then(redraw), say("umpire.start"))}
      <a href="/">{say("web.to_front")}</a>
    </div>
  );
}

async function begin(): Promise<void> {
  const fields = form.get();
  const named = given.formats.find(({ name }) => name === fields.format);
  const rules = named?.name ?? fields.own ?? "";
  const format = named?.format ?? (await read(rules));
  if (!format || match.get()) return;
  const team = (side: Side) =>
    both.slice(0, Number(fields.players)).map((slot) => {
      const name = fields[fieldOf(side, slot)]?.trim() ?? "";
      return name || standIn(side, slot);
    });
  match.set(tapped({ rules, terms: { format, court: "", players: [team(0), team(1)] }, taps: [] }, { kind: "start" }));
}

/** Has the server read a format's statement, since the pad has no parser of its own. */
async function read(rules: string): Promise<Format | undefined> {
  try {
    const answer = await fetch("/pad/format?" + new URLSearchParams({ scoring: rules }).toString(), { credentials: "omit", headers: { "Accept-Language": language.get() } });
    if (answer.ok) return (await answer.json()) as Format;
    problem = answer.status === 422 ? await answer.text() : say("umpire.rules_offline");
  } catch {
    problem = say("umpire.rules_offline");
  }
  return undefined;
}
