// What the tests do inside a page. This is one expression: see ask in tab_test.go.
(() => {
  const tidy = (text) => text.replace(/\s+/g, " ").trim();
  const all = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
  const nameOf = (e) => tidy(e.getAttribute("aria-label") ?? e.innerText ?? e.textContent);

  // How many steps up from e the texts are first seen together.
  function distance(e, texts) {
    let steps = 0;
    for (; e && !texts.every((text) => tidy(e.textContent).includes(text)); e = e.parentElement) steps++;
    return e ? steps : Infinity;
  }

  function find(selector, text, near) {
    const having = all(selector).filter((e) => nameOf(e).includes(text) && distance(e, near ?? []) < Infinity);
    having.sort((a, b) => distance(a, near ?? []) - distance(b, near ?? []) || (nameOf(b) === text) - (nameOf(a) === text));
    if (having.length === 0) throw new Error("nothing has that text");
    return having[0];
  }

  function field(label, near) {
    const found = find("label, :is(input, select, textarea)[aria-label]", label, near);
    return found.control ?? found;
  }

  const shapeOf = (elements) => [...new Set([...elements].map((e) => e.localName + "." + (e.getAttribute("class") ?? "")))].sort().join(" ");

  // Rows and cards that are made of the same things as two before them.
  function repeats() {
    const seen = new Map();
    return all("tbody > tr, .matches > *, ul > li, ol > li, .pills > a").filter((e) => {
      const shape = shapeOf([e.parentElement, e, ...e.querySelectorAll("*")]);
      return seen.set(shape, (seen.get(shape) ?? 0) + 1).get(shape) > 2 && !e.closest(".chart");
    });
  }

  return {
    path: () => location.pathname + location.search,
    texts: (selector) => all(selector).map((e) => tidy(e.innerText ?? e.textContent)),
    value: (label) => field(label).value,
    selector: (label) => "#" + CSS.escape(field(label).id),

    locate(text, near) {
      const target = find("a[href], button, summary, label", text, near);
      target.scrollIntoView({ block: "center", inline: "center" });
      const box = target.getClientRects()[0];
      // Names inside a summary may be links, so it is clicked at its start.
      return [box.left + (target.matches("summary") ? Math.min(box.width / 2, 12) : box.width / 2), box.top + box.height / 2];
    },

    fill(label, value, near) {
      const control = field(label, near);
      if (control.options) {
        const options = [...control.options];
        const option = options.find((o) => tidy(o.text) === value) ?? options.find((o) => tidy(o.text).includes(value));
        if (!option) throw new Error("there is no such option");
        value = option.value;
      }
      control.focus();
      control.value = value;
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    },

    async see(texts) {
      for (let tries = 0; !texts.every((text) => tidy(document.body.innerText).includes(text)); tries++) {
        if (tries === 1500) throw new Error("the page does not show that");
        await new Promise((go) => setTimeout(go, 20));
      }
    },

    async download(text, near) {
      const answer = await fetch(find("a[href]", text, near).href);
      if (!answer.ok) throw new Error(`status ${answer.status}`);
      return { Data: btoa(Array.from(new Uint8Array(await answer.arrayBuffer()), (byte) => String.fromCharCode(byte)).join("")) };
    },

    // All of the page's words, hidden ones too, and the kinds of element that it
    // has. Nothing, if the page has been surveyed before.
    async survey() {
      if (window.surveyed) return {};
      window.surveyed = true;
      await document.fonts.ready;
      const words = [];
      const elements = document.querySelectorAll("title, body *");
      for (const e of elements) {
        words.push(...["aria-label", "placeholder", "title", "data-confirm"].map((name) => e.getAttribute(name) ?? ""));
        if (!e.closest("code, pre, textarea, script")) words.push(...[...e.childNodes].filter((n) => n instanceof Text).map((n) => n.data));
      }
      return { Words: words.join("\n"), Shape: document.documentElement.lang + shapeOf(elements) };
    },

    overflow() {
      const { scrollWidth, clientWidth } = document.documentElement;
      if (scrollWidth <= clientWidth) return "";
      const wide = all("body *").findLast((e) => !e.closest(".scroller *, nav *") && e.getBoundingClientRect().right > clientWidth);
      return `${scrollWidth} px: ${wide?.outerHTML.slice(0, 200)}`;
    },

    async audit(only) {
      const { violations } = await axe.run({ exclude: repeats() }, { preload: false, resultTypes: ["violations"], ...(only && { runOnly: only }) });
      return violations
        .filter((v) => v.impact === "serious" || v.impact === "critical")
        .map((v) => `${v.id}: ${v.nodes[0].failureSummary}\n${v.nodes[0].html}`);
    },
  };
})()
