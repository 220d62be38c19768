// Controls that each show one key of the lesson, save it, and explain a refusal beside themselves.

import { button, errorLine, fill, h, keyed, latest, live, refresh } from "./dom.js";
import { ask, edit, given, reload, setting, store, unsaved } from "./store.js";

const TYPING_PAUSE = 500; // milliseconds
let count = 0;

// Saves, or says in `error` why not.
export async function attempt(error, values, options) {
  try {
    await edit(values, options);
    fill(error);
    return true;
  } catch (refusal) {
    fill(error, refusal.message);
    return false;
  }
}

// `show` puts the lesson's value into the control, and `values` reads it out as [key, value] pairs.
// Whatever has been entered stays in the control until it is saved, or Escape gives it up.
export function field(label, control, { show, values, hint, pause, beside, kind = "" }) {
  const error = errorLine();
  const inputs = control.matches("input, select, textarea") ? [control] : [...control.querySelectorAll("input")];
  let entries = 0, saved = 0, seen, timer, joins = false;

  const mark = (...why) => {
    fill(error, why);
    for (const input of inputs) input.ariaInvalid = why.length ? "true" : null;
  };
  const giveUp = () => {
    saved = entries;
    mark();
    unsaved.delete(control);
    show();
  };
  const insist = () => {
    seen = store.state.outside;
    save();
  };
  const save = latest(async () => {
    clearTimeout(timer);
    const entry = entries;
    if (entry === saved) return;
    try {
      await edit(values, { seen, joins });
      [saved, joins] = [entry, true];
      mark();
      if (saved === entries) unsaved.delete(control);
      refresh();
    } catch (refusal) {
      if (refusal.status === 409) await reload();
      const choice = [button("Keep mine", insist, "link"), button("Keep theirs", giveUp, "link")];
      mark(refusal.message, refusal.status === 409 && choice);
      if (refusal.status === 422) unsaved.delete(control);
    }
  });

  control.addEventListener("input", (event) => {
    if (entries === saved) seen = store.state.outside;
    entries += 1;
    unsaved.add(control);
    clearTimeout(timer);
    if (pause && event.target.type !== "range") timer = setTimeout(save, pause);
    else save();
  });
  control.addEventListener("change", () => save().then(() => (joins = false)));
  control.addEventListener("keydown", (event) => event.key === "Escape" && giveUp());

  error.id = `error-${++count}`;
  inputs.forEach((input) => input.setAttribute("aria-describedby", error.id));
  const main = inputs.findLast((input) => input.type !== "radio");
  if (main) main.id = `field-${count}`;
  const title = label && h(main ? "label" : "span.label", { for: main?.id }, label);
  const parts = [title, beside ? h("div.row", {}, control, beside) : control, hint && h("p.hint", {}, hint), error];
  return live(h("div.field", { class: kind }, parts), () => entries === saved && show());
}

function put(input, text) {
  if (input.value !== text) input.value = text; // or the caret would jump
}

// An empty field leaves the key out, and shows the default in grey.
export function textField(label, key, { example, rows, name, ...more } = {}) {
  const input = rows ? h("textarea", { rows }) : h("input", { type: "text" });
  input.ariaLabel = name ?? null;
  const show = () => {
    const written = String(given(...key) ?? "");
    if (written || input.value.trim()) put(input, written);
    input.placeholder = (typeof example === "function" ? example() : setting(...key) ?? example) ?? "";
  };
  const values = () => [[key, input.value.trim() ? input.value : null]];
  return field(label, input, { show, values, pause: TYPING_PAUSE, ...more });
}

// What is not a number is sent as it is, so that the lesson's own check explains it.
function numberIn(text) {
  if (!text.trim()) return null;
  return Number.isFinite(Number(text)) ? Number(text) : text;
}

// `stops` are the values that its slider offers. Any other can be typed.
export function numberField(label, key, { stops, ...more } = {}) {
  const input = h("input.number", { type: "text", inputmode: "decimal", placeholder: "auto" });
  const slider = stops && h("input", { type: "range", max: stops.length - 1, "aria-label": `${label} slider` });
  slider?.addEventListener("input", () => (input.value = stops[slider.value]));
  const show = () => {
    const value = setting(...key);
    const isEditing = document.activeElement === input && numberIn(input.value) === given(...key);
    if (!isEditing) put(input, String(value));
    input.classList.toggle("chosen", given(...key) === null);
    input.title = given(...key) === null ? "Chosen to suit the data" : "Empty it to have it chosen for you";
    if (!slider) return;
    slider.value = Math.max(0, stops.findLastIndex((stop) => stop <= value));
    slider.ariaValueText = String(value);
  };
  input.addEventListener("blur", refresh);
  const values = () => [[key, numberIn(input.value)]];
  return field(label, h("div.row", {}, slider, input), { show, values, pause: TYPING_PAUSE, ...more });
}

// `options` are [value, label] pairs.
export function radios(label, options, choose) {
  const name = `choice-${++count}`;
  const item = ([value, text]) =>
    h("label", {}, h("input", { type: "radio", name, value, onchange: () => choose?.(value) }), text);
  const group = h("div.choices", { role: "radiogroup", "aria-label": label }, options.map(item));
  group.show = (value) => group.querySelectorAll("input").forEach((i) => (i.checked = i.value === value));
  group.read = () => group.querySelector(":checked").value;
  return group;
}

export function choiceField(label, key, options, more) {
  const group = radios(label, options);
  const values = () => [[key, group.read()]];
  return field(label, group, { show: () => group.show(setting(...key)), values, ...more });
}

// `options` gives [value, label] pairs. The empty value leaves the key out.
export function selectField(label, key, options, more) {
  const select = h("select");
  const choices = keyed(select, options, () => options().map(([value, text]) => h("option", { value }, text)));
  const show = () => {
    choices.update();
    const offersNone = options().some(([value]) => value === "");
    select.value = (offersNone ? given(...key) : setting(...key)) ?? "";
  };
  return field(label, select, { show, values: () => [[key, select.value || null]], ...more });
}

export function switchField(label, key, { isOn = () => setting(...key), valueOf = (on) => on, ...more } = {}) {
  const input = h("input", { type: "checkbox", role: "switch" });
  const values = () => [[key, valueOf(input.checked)]];
  return field(label, input, { show: () => (input.checked = isOn()), values, kind: "switch", ...more });
}

// Puts a picture beside the lesson, and saves the values that `naming` gives for its name.
export async function addPicture(error, file, naming) {
  try {
    const name = await ask("picture", { name: file.name }, file);
    await attempt(error, () => naming(name));
  } catch (refusal) {
    fill(error, refusal.message);
  }
}
