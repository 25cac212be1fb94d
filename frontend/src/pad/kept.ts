const unsaved = new Set<Kept<unknown>>();

/** Whether something is only in memory, because the phone's storage is full or refused. */
export const atRisk = (): boolean => unsaved.size > 0;

/**
 * A value in the phone's storage. Every use reads it afresh, so all tabs share
 * it. While it cannot be stored it lives in memory.
 */
export class Kept<T> {
  private readonly key: string;
  private text: string | null = null; // what the storage held when it was last seen

  constructor(
    name: string,
    private value: T,
  ) {
    this.key = "drawhall.pad." + name;
  }

  get(): T {
    try {
      const text = localStorage.getItem(this.key);
      if (text !== null && text !== this.text && !unsaved.has(this)) this.value = JSON.parse(text) as T;
      this.text = text;
    } catch {
      // What is in memory stands.
    }
    return this.value;
  }

  set(value: T): void {
    this.value = value;
    for (const kept of unsaved.add(this)) kept.save();
  }

  private save(): void {
    const text = JSON.stringify(this.value);
    try {
      localStorage.setItem(this.key, text);
      this.text = text;
      unsaved.delete(this);
    } catch {
      // It is tried again with the next change.
    }
  }
}
