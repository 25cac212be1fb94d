/** Uses the tab's own storage. A browser may refuse it, and every form works without. */
export function withStorage(use: (storage: Storage) => void): void {
  try {
    use(sessionStorage);
  } catch {
    // Nothing is kept.
  }
}
