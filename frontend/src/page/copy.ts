/**
 * Shows each hidden button with data-copy="ID", which copies the text of that
 * element and then reads as its data-copied attribute says.
 */
export function offerCopying(): void {
  for (const button of document.querySelectorAll<HTMLElement>("[data-copy]")) {
    const source = document.getElementById(button.dataset.copy ?? "");
    if (!source) continue;
    button.hidden = false;
    button.addEventListener("click", () => {
      if (source instanceof HTMLInputElement) source.select();
      else getSelection()?.selectAllChildren(source);
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- a hall's plain http has no navigator.clipboard
      if (document.execCommand("copy")) button.textContent = button.dataset.copied ?? button.textContent;
    });
  }
}
