// Each scene's beats, as the Edit and Record steps both list them.

import { latest, refresh } from "./dom.js";
import { ask, lesson, setting, store } from "./store.js";

export const isSkipped = (name) => setting("outline", "skip").some((other) => other.trim().toLowerCase() === name);
export const playingScenes = () => lesson().scenes.filter(({ slug }) => !isSkipped(slug));

export function titleOf({ id, added }) {
  const words = added === null ? id.slice(id.indexOf(".") + 1).replaceAll("-", " ") : "your own beat";
  return words[0].toUpperCase() + words.slice(1);
}

// Keeps the scenes that `wanted` lists up to date, first things first. Call `update` at each refresh.
export function sceneLoader(wanted, left) {
  const scenes = new Map(); // by slug: { beats, fault, revision }
  const isStale = (slug) => scenes.get(slug)?.revision !== store.state.revision;
  const update = latest(async () => {
    const slug = wanted().find(isStale);
    if (!slug || left.aborted || store.state.fault) return;
    const { revision } = store.state;
    const scene = await ask("beats", { scene: slug }).catch(({ message }) => ({ beats: [], fault: message }));
    scenes.set(slug, { ...scene, revision });
    refresh();
  });
  const forget = (slug) => (scenes.get(slug).revision = null);
  return { get: (slug) => scenes.get(slug), isStale, update, forget };
}
