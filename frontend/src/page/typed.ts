const key = "typed";

/**
 * Carries what a form held to the next page, with its labels. If that page says the
 * form could not be taken, and no longer has it, it lists this to be copied.
 */
export function keepTyped(): void {
  try {
    const typed = sessionStorage.getItem(key);
    const place = document.getElementById("typed");
    if (place && typed) {
      place.querySelector("textarea")?.append(typed);
      place.hidden = false;
    } else {
      sessionStorage.removeItem(key);
    }
  } catch {
    return; // a browser may refuse storage
  }
  document.addEventListener("submit", ({ target }) => {
    if (!(target instanceof HTMLFormElement) || target.getAttribute("method") !== "post") return;
    const lines = [...target.elements].flatMap(describe);
    // A form that is only sent again has no fields of its own.
    if (lines.length > 0) sessionStorage.setItem(key, lines.join("\n"));
  });
}

function describe(field: Element): string[] {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement || field instanceof HTMLSelectElement)) return [];
  if (["hidden", "password", "file"].includes(field.type) || field.value.trim() === "") return [];
  const label = (field.getAttribute("aria-label") ?? field.labels?.[0]?.textContent ?? "").trim();
  if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) return field.checked ? [`✓ ${label}`] : [];
  const value = field instanceof HTMLSelectElement ? (field.selectedOptions[0]?.text ?? "") : field.value;
  return [`${label}: ${value}`];
}
