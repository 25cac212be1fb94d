/** Sends a form as its button would, with its checks and its event. Safari 15 has no requestSubmit. */
export function send(form: HTMLFormElement): void {
  const button = Object.assign(document.createElement("button"), { hidden: true });
  form.append(button);
  button.click();
  button.remove();
}
