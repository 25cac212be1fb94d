/** How the server understood a result, or why it did not. */
interface Reading {
  says: string;
  winner: string;
  fault: string;
}

/** How long typing must pause before half a result is called wrong, in milliseconds. */
const patience = 1200;

/** One match of the form. */
export class Row {
  readonly match: string;
  readonly score: HTMLInputElement;
  private readonly ending: HTMLSelectElement | null;
  private asking?: AbortController;
  private fault = "";
  private timer?: number;

  constructor(
    private readonly item: HTMLElement,
    private readonly readingAddress: string,
  ) {
    this.match = item.dataset.match ?? "";
    this.score = this.field("result");
    this.ending = item.querySelector("select");
    this.score.addEventListener("input", () => {
      if (this.ending && this.unplayed) this.ending.value = "";
      void this.check();
    });
    this.ending?.addEventListener("input", () => {
      if (this.unplayed) this.score.value = "";
      void this.check();
    });
    this.score.addEventListener("blur", () => {
      if (this.fault) this.showFault();
    });
  }

  get changed(): boolean {
    return `${this.score.value.trim()}|${this.ending?.value ?? ""}` !== this.field("was").value;
  }

  /** Whether the match still waits for something to be said of it. */
  get empty(): boolean {
    return this.score.value.trim() === "" && !this.unplayed;
  }

  /** All that the row would send. */
  get draft(): string[] {
    return this.controls.map((control) => control.value);
  }

  set draft(values: string[]) {
    this.controls.forEach((control, i) => (control.value = values[i] ?? ""));
    void this.check();
  }

  private get controls(): (HTMLInputElement | HTMLSelectElement)[] {
    return [this.score, this.field("was"), this.field("seen"), this.field("sides"), ...(this.ending ? [this.ending] : [])];
  }

  private get unplayed(): boolean {
    return this.ending?.selectedOptions[0]?.hasAttribute("data-unplayed") ?? false;
  }

  private field(name: string): HTMLInputElement {
    const input = this.item.querySelector<HTMLInputElement>(`input[name="${name}.${this.match}"]`);
    if (!input) throw new Error(`match ${this.match} has no field ${name}`);
    return input;
  }

  private async check(): Promise<void> {
    this.item.classList.toggle("changed", this.changed);
    this.asking?.abort();
    clearTimeout(this.timer);
    const { signal } = (this.asking = new AbortController());
    const query = new URLSearchParams({ match: this.match, result: this.score.value, ending: this.ending?.value ?? "" });
    for (const name of ["seen", "sides"]) query.set(name, this.field(name).value);
    let reading: Reading = { says: "", winner: "", fault: "" };
    try {
      reading = (await (await fetch(`${this.readingAddress}?${query.toString()}`, { signal })).json()) as Reading;
    } catch {
      // Without an answer nothing is claimed. Saving checks the result anyway.
    }
    if (!signal.aborted) this.show(reading);
  }

  private show({ says, winner, fault }: Reading): void {
    this.item.dataset.winner = winner;
    this.item.querySelector("output")?.replaceChildren(says);
    this.fault = fault;
    if (fault && document.activeElement === this.score) {
      this.timer = setTimeout(() => {
        this.showFault();
      }, patience);
    } else {
      this.showFault();
    }
  }

  private showFault(): void {
    const id = `${this.score.id}-faults`;
    document.getElementById(id)?.remove();
    this.score.removeAttribute("aria-invalid");
    this.score.removeAttribute("aria-describedby");
    if (!this.fault) return;
    const note = Object.assign(document.createElement("div"), { id, className: "field-faults", textContent: this.fault });
    note.setAttribute("role", "alert");
    this.item.querySelector("output")?.after(note);
    this.score.setAttribute("aria-invalid", "true");
    this.score.setAttribute("aria-describedby", id);
  }
}
