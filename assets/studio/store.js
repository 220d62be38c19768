// The server's view of the lesson, and the only way to change it.

import { latest, refresh } from "./dom.js";

export const store = { state: null, making: { phase: "idle" }, isOffline: false, saving: 0 };
export const lesson = () => store.state.lesson;
export const unsaved = new Set(); // whatever would be lost if the page closed now

export const address = (path, query = {}) => `api/${path}?${new URLSearchParams(query)}`;

// With a body it is a POST. A failure is an Error that can be shown as it is.
export async function ask(path, query, body, signal) {
  const sent = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  const options = { method: sent ? "POST" : "GET", body: sent, signal };
  const response = await fetch(address(path, query), options).catch(() => {
    throw new Error("The studio is not running.");
  });
  const isJson = response.headers.get("content-type") === "application/json";
  if (response.ok) return isJson ? response.json() : response.blob();
  let message = "Something went wrong. The terminal that runs the studio has the details.";
  if (response.status === 413) message = "That file is too large.";
  if (isJson) message = (await response.json()).error;
  throw Object.assign(new Error(message), { status: response.status });
}

let queue = Promise.resolve();

// Requests that answer with the state go one after another, so an old state never wins.
export function inTurn(request) {
  store.saving += 1;
  const done = queue.then(request).then((state) => void (store.state = state));
  queue = done.catch(() => {}).then(() => {
    store.saving -= 1;
    refresh();
  });
  return done;
}

// `values` gives [key, value] pairs when its turn comes. A null value leaves the key out.
export const edit = (values, options = {}) =>
  inTurn(() => ask("edit", {}, { values: values(), seen: store.state.outside, ...options }));

export const reload = () => inTurn(() => ask("state"));

// Gives the last answer from `path`, which is asked again whenever the lesson has changed.
export function following(path) {
  let answer, asked;
  const load = latest(() => ask(path).then((next) => ((answer = next), refresh()), () => {}));
  return () => {
    if (asked !== store.state.revision) load();
    asked = store.state.revision;
    return answer;
  };
}

function lookUp(table, key) {
  for (const name of key) {
    const spelt = Object.keys(table ?? {}).find((other) => other.toLowerCase() === name.toLowerCase());
    table = table?.[spelt];
  }
  return table ?? null;
}

export const given = (...key) => lookUp(lesson().written, key); // as the file has it, or null
export const setting = (...key) => lookUp(lesson().settings, key); // with its default filled in

// Follows the file and any render.
export async function follow() {
  const before = JSON.stringify([store.making, store.isOffline]);
  try {
    const pulse = await ask("pulse");
    store.making = pulse.making;
    store.isOffline = false;
    if (pulse.revision !== store.state.revision && !store.saving) await reload();
  } catch {
    store.isOffline = true;
  }
  if (JSON.stringify([store.making, store.isOffline]) !== before) refresh();
  setTimeout(follow, 400);
}
