// Building the page. Text is only ever added as text, never as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.entries(value).forEach((p) => element.style.setProperty(...p));
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

// Gives an element these children. Those that are false, null or empty are left out.
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

// h("p.muted", { id: "a" }, "Words")
export function h(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = filled(document.createElement(tag), attributes, children);
  element.classList.add(...classes);
  return element;
}

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (label, onclick, kind = "", attributes = {}) =>
  h("button", { type: "button", class: kind, onclick, ...attributes }, label);

export const card = (title, ...children) =>
  h("section.card", { "aria-label": title }, h("h2", {}, title), children);

export const notice = (kind, text, ...actions) =>
  h(`div.notice.${kind}`, { role: kind === "fault" ? "alert" : "status" }, h("p", {}, text), actions);

export const waiting = (text) => h("p.waiting", { role: "status" }, text);

export const errorLine = () => h("p.error", { role: "alert" });

// A button that opens the file chooser.
export function filePicker(label, accept, take, kind = "") {
  const input = h("input", { type: "file", accept, hidden: true });
  input.onchange = () => {
    const [file] = input.files;
    input.value = "";
    if (file) take(file);
  };
  return h("span", {}, button(label, () => input.click(), kind), input);
}

// `update` runs now, and at every `refresh` for as long as the element is on the page.
export function live(element, update) {
  element.dataset.live = "";
  element.update = () => update(element);
  element.update();
  return element;
}

// Builds the element's children again, but only when what `keyOf` gives has changed.
export function keyed(element, keyOf, build) {
  let last = {};
  return live(element, () => {
    const key = JSON.stringify(keyOf());
    if (key === last) return;
    last = key;
    const focused = element.contains(document.activeElement) && document.activeElement.dataset.focus;
    fill(element, build());
    if (focused) element.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus();
  });
}

export function refresh() {
  for (const element of document.querySelectorAll("[data-live]")) {
    if (element.isConnected) element.update();
  }
}

// Runs one at a time. Calls that come meanwhile make it run once more.
export function latest(work) {
  let running = null;
  let again = false;
  return () => {
    again = true;
    running ??= (async () => {
      try {
        while (again) {
          again = false;
          await Promise.resolve().then(work);
        }
      } finally {
        running = null;
      }
    })();
    return running;
  };
}

export const isTyping = (event) => event.target.matches("textarea, select, input[type=text]");

export const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
