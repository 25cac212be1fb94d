// A court's link: the scoresheets that the phone holds for it, and their way to the server.
import type { Format, Pair, Score } from "../laws/format";
import type { Note, Tap } from "../laws/sheet";
import { Kept } from "./kept";
import { tapped, type Scored } from "./scoring";
import { language } from "./words";

export interface Offer {
  fixture: unknown;
  event_name: string;
  label?: string;
  title?: Partial<Record<string, string>>;
  group?: string;
  round?: number;
  players: Pair<string[]>;
  clubs?: Pair<string>;
  format: Format;
  called?: boolean;
  held?: boolean;
  moved?: boolean;
  games?: Score[];
  needs_winner?: boolean;
  first_leg?: Score;
}

export interface Court {
  tournament: { id: string; name: string };
  court: string;
  offer?: Offer;
}

/** One with no taps is a request to take a match over. */
export interface Scoresheet extends Scored {
  id: string;
  offer: Offer;
  /** The umpire has put it away, because it does not count. */
  away?: boolean;
}

/** What the server last said of a scoresheet. */
export interface Receipt {
  stored: number;
  state?: "scoring" | "waiting" | "recorded" | "left" | "asking" | "aside";
  reason?: string;
  /** The result that the desk has in this sheet's place, by language. */
  result?: Partial<Record<string, string>>;
  /** The court that has its match now. */
  moved_to?: string;
  /** Why the server will not take its taps. */
  refused?: string;
}

// In milliseconds.
const heartbeat = 4000;
const retry = 2000;
const patience = 8000;
/** How long the last result stays beside the next match. */
const afterglow = 30 * 60 * 1000;

/** An answer that is not a success. */
class Refusal extends Error {
  constructor(readonly answer: Response) {
    super(answer.statusText);
  }
}

/** The server's words for a failure of its disk or database. A proxy's 503 has none. */
async function outageOf(error: unknown): Promise<string | undefined> {
  if (!(error instanceof Refusal) || error.answer.status !== 503) return undefined;
  const { code, detail } = (await error.answer.json().catch(() => ({}))) as { code?: string; detail?: string };
  return code?.startsWith("store.") ? detail : undefined;
}

const newID = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export class Link {
  contact: "unknown" | "good" | "lost" | "revoked" = "unknown";
  /** Why the desk cannot save, if that is how contact was lost. */
  outage?: string;

  private readonly known: Kept<Court | null>;
  private shelf?: { name: string; sheets: Kept<Scoresheet[]>; receipts: Kept<Partial<Record<string, Receipt>>> };
  private wake?: () => void;
  private hurried = false;

  constructor(private readonly secret: string) {
    this.known = new Kept<Court | null>("link." + secret, null);
  }

  get court(): Court | null {
    return this.known.get();
  }

  /**
   * Scoresheets are kept by court, so that they outlive a revoked link. Receipts
   * are kept apart, so that a tab that sends never writes over a tab that taps.
   */
  private get kept() {
    const name = [this.court?.tournament.id, this.court?.court].join(".");
    if (this.shelf?.name !== name) this.shelf = { name, sheets: new Kept<Scoresheet[]>("sheets." + name, []), receipts: new Kept("receipts." + name, {}) };
    return this.shelf;
  }

  /** Oldest first. */
  get sheets(): Scoresheet[] {
    return this.kept.sheets.get();
  }

  get latest(): Scoresheet | undefined {
    return this.sheets[this.sheets.length - 1];
  }

  /** The scoresheet in the umpire's hand. One that was put away comes back if the desk accepts it. */
  get current(): Scoresheet | undefined {
    const sheet = this.latest;
    const closed = sheet?.taps.some(({ kind }) => kind === "confirm" || kind === "leave");
    return !sheet || closed || (sheet.away && this.receipt(sheet).state !== "scoring") ? undefined : sheet;
  }

  receipt({ id }: { id: string }): Receipt {
    return this.kept.receipts.get()[id] ?? { stored: 0 };
  }

  /** Whether a scoresheet is the last one, and was tapped on lately. The desk may still correct its result. */
  isRecent({ id, taps }: Scoresheet): boolean {
    return id === this.latest?.id && Date.now() - (taps[taps.length - 1]?.at ?? 0) < afterglow;
  }

  /** How many taps the server does not have yet. */
  waiting(sheets = this.sheets): number {
    return sheets.reduce((sum, sheet) => sum + Math.max(0, sheet.taps.length - this.receipt(sheet).stored), 0);
  }

  /** Begins a scoresheet, and forgets those that the server has in full. */
  take(offer: Offer): void {
    if (this.current) return;
    const terms = { players: offer.players, format: offer.format, court: this.court?.court ?? "", needsWinner: offer.needs_winner, firstLeg: offer.first_leg };
    const sheet = { id: newID(), offer, terms, taps: [] };
    const unsent = this.sheets.filter((each) => this.waiting([each]) > 0);
    this.kept.sheets.set([...unsent, offer.held ? sheet : tapped<Scoresheet>(sheet, { kind: "start" })]);
    this.kept.receipts.set(Object.fromEntries(unsent.map((each) => [each.id, this.receipt(each)])));
    this.hurry();
  }

  note(sheet: Scoresheet, note: Note): void {
    // A storage that was full may have lost taps that the server has. This one must not pass for one of those.
    const receipt = this.receipt(sheet);
    if (receipt.stored > sheet.taps.length) this.file(sheet.id, { ...receipt, stored: sheet.taps.length });
    this.change(sheet.id, (fresh) => tapped(fresh, note));
    if (note.kind === "confirm") this.dropOffer();
    this.hurry();
  }

  putAway({ id }: Scoresheet): void {
    this.change(id, (sheet) => ({ ...sheet, away: true }));
    this.dropOffer();
    this.hurry();
  }

  private change(id: string, edit: (sheet: Scoresheet) => Scoresheet): void {
    this.kept.sheets.set(this.sheets.map((sheet) => (sheet.id === id ? edit(sheet) : sheet)));
  }

  private file(id: string, receipt: Receipt): void {
    this.kept.receipts.set({ ...this.kept.receipts.get(), [id]: receipt });
  }

  /** Without a network, the match that has just ended would be offered again. */
  private dropOffer(): void {
    if (this.court) this.known.set({ ...this.court, offer: undefined });
  }

  /** Has the next exchange begin without delay. */
  hurry(): void {
    this.hurried = true;
    this.wake?.();
  }

  /** Keeps in touch with the server for good, one request at a time. */
  async run(changed: () => void): Promise<never> {
    for (;;) {
      this.hurried = false;
      try {
        await this.exchange();
        this.outage = undefined;
        this.contact = "good";
      } catch (error) {
        this.outage = await outageOf(error);
        this.contact = error instanceof Refusal && error.answer.status === 401 ? "revoked" : "lost";
      }
      changed();
      await new Promise<void>((wake) => {
        this.wake = wake;
        setTimeout(wake, this.hurried ? 0 : this.contact === "lost" ? retry : heartbeat);
      });
    }
  }

  private async exchange(): Promise<void> {
    for (const sheet of this.sheets) {
      const { state } = this.receipt(sheet);
      const isShown = state === "recorded" ? this.isRecent(sheet) : sheet.id === this.latest?.id && state !== "left";
      if (isShown || this.waiting([sheet]) > 0) await this.send(sheet);
    }
    // An offer that is asked for after a tap, and before the server has that tap, would be out of date.
    if (this.current || this.hurried) return;
    const first = !this.court;
    this.known.set(await this.call<Court>("GET", ""));
    if (first && this.latest) this.hurry(); // the court's former link has left scoresheets
  }

  private async send({ id, offer, taps }: Scoresheet): Promise<void> {
    const before = this.receipt({ id });
    const from = Math.min(before.stored, taps.length);
    try {
      const body = { fixture: offer.fixture, now: Date.now(), from, taps: taps.slice(from) };
      const { taps: more = [], players, ...receipt } = await this.call<Receipt & { taps?: Tap[]; players?: Offer["players"] }>("PUT", "/scoresheets/" + id, body);
      if (players && JSON.stringify(players) !== JSON.stringify(offer.players)) {
        this.change(id, (sheet) => ({ ...sheet, offer: { ...sheet.offer, players }, terms: { ...sheet.terms, players } }));
      }
      // The server is ahead after a takeover. If the umpire has tapped meanwhile, the next exchange finds the conflict.
      const adopts = more.length > 0 && this.sheets.find((sheet) => sheet.id === id)?.taps.length === taps.length;
      if (adopts) this.change(id, (sheet) => ({ ...sheet, taps: [...taps, ...more] }));
      this.file(id, adopts ? receipt : { ...receipt, stored: Math.min(receipt.stored, taps.length) });
      if (receipt.stored < from) this.hurry();
    } catch (error) {
      if (!(error instanceof Refusal) || ![400, 403, 409, 413, 422].includes(error.answer.status)) throw error;
      const { code, detail } = (await error.answer.json()) as { code: string; detail: string };
      if (code === "conflict.taps") {
        // Two stories under one id: under a new one, the desk gets to see both.
        this.change(id, (sheet) => ({ ...sheet, id: newID() }));
        this.hurry();
      } else {
        this.file(id, { ...before, refused: detail });
      }
    }
  }

  private async call<T>(method: string, path: string, body?: object): Promise<T> {
    const limit = new AbortController();
    setTimeout(() => {
      limit.abort();
    }, patience);
    const answer = await fetch("/api/v1/pad" + path, {
      method,
      headers: { Authorization: "Bearer " + this.secret, "Content-Type": "application/json", "Accept-Language": language.get() },
      body: body && JSON.stringify(body),
      cache: "no-store",
      credentials: "omit",
      signal: limit.signal,
    });
    if (!answer.ok) throw new Refusal(answer);
    return (await answer.json()) as T;
  }
}
