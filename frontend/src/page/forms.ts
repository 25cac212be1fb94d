/**
 * Marks a form as busy while it is on its way, and first asks the question in
 * the data-confirm attribute of the form or of its button.
 */
export function guardForms(): void {
  // Safari 15 does not say which button sent a form. Enter in a field clicks one too.
  let pressed: HTMLButtonElement | null = null;
  document.addEventListener("click", ({ target }) => {
    pressed = target instanceof Element ? target.closest("button") : null;
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement) || event.defaultPrevented || form === cleared) return;
    const submitter = pressed?.form === form ? pressed : undefined;
    const question = submitter?.dataset.confirm ?? form.dataset.confirm;
    if (question && !confirm(question)) {
      event.preventDefault();
    } else if (form.hasAttribute("data-downloads")) {
      clearFaults(form); // the page stays, so no answer will
    } else if (form.getAttribute("method") === "post") {
      form.setAttribute("aria-busy", "true");
      sendIfReachable(form, event, submitter);
    }
  });
  // The back button brings a page back as it was left.
  addEventListener("pageshow", () => {
    for (const form of document.querySelectorAll("form[aria-busy]")) form.removeAttribute("aria-busy");
  });
}

/**
 * The back button cannot return to the answer to a form, since no desk page is stored.
 * So on leaving such an answer, its place in the history goes to the page that had the form.
 */
export function leaveWayBack(): void {
  const address = document.body.dataset.postedFrom;
  if (!address) return;
  const mark = () => {
    history.replaceState(null, "", address);
  };
  document.addEventListener("submit", mark);
  document.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a[href]:not([href^='#'])")) mark();
  });
}

const patience = 8000; // milliseconds

/** The form that is being sent after all. */
let cleared: HTMLFormElement | undefined;

/** A form that is sent to a server that is down gives way to the browser's error page. So the desk's forms first ask whether it is up. */
function sendIfReachable(form: HTMLFormElement, event: Event, submitter: HTMLButtonElement | undefined): void {
  const warning = document.getElementById("unreachable");
  if (!warning) return;
  event.preventDefault();
  warning.hidden = true;
  const limit = new AbortController();
  setTimeout(() => {
    limit.abort();
  }, patience);
  void fetch("/healthz", { cache: "no-store", signal: limit.signal })
    .then((answer) => answer.ok, () => false)
    .then((isUp) => {
      if (!isUp) {
        form.removeAttribute("aria-busy");
        warning.hidden = false;
        return;
      }
      cleared = form;
      if (submitter?.isConnected) submitter.click();
      else form.submit();
      cleared = undefined;
    });
}

/** A refused password comes back empty, so its fault is about nothing once another is typed. */
export function forgetWrongPasswords(): void {
  document.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.type === "password") clearFaults(target.closest(".field"));
  });
}

function clearFaults(within: Element | null): void {
  for (const fault of within?.querySelectorAll(".field-faults, .notice-bad") ?? []) fault.remove();
  for (const field of within?.querySelectorAll("[aria-invalid]") ?? []) {
    field.removeAttribute("aria-invalid");
    field.setAttribute("aria-describedby", field.getAttribute("aria-describedby")?.replace(`${field.id}-faults`, "").trim() ?? "");
  }
}

/** Opens each disclosure that hides a fault, or a field that the browser refuses. */
export function revealFaults(): void {
  for (const fault of document.querySelectorAll(".field-faults, form [role=alert]")) reveal(fault);
  document.querySelector<HTMLElement>("[aria-invalid][autofocus]")?.focus();
  document.addEventListener(
    "invalid",
    (event) => {
      if (event.target instanceof Element) reveal(event.target);
    },
    true,
  );
}

function reveal(element: Element): void {
  for (let at = element.closest("details"); at; at = at.parentElement?.closest("details") ?? null) at.open = true;
}
