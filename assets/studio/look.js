// The panel beside the Edit step: theme and colours, language and voice, and the lecture's length.

import { button, card, errorLine, h, keyed, live } from "./dom.js";
import { attempt, choiceField, field, numberField, selectField, switchField } from "./fields.js";
import { given, lesson, setting, store } from "./store.js";

const ROLES = ["background", "text", "input", "weight", "z", "activation", "target", "loss", "gradient", "positive", "negative"];
const SPEEDS = [0.7, 0.8, 0.9, 1, 1.1, 1.2, 1.3, 1.5];

export const lookPanel = () => [
  card("Look", choiceField("Theme", ["style", "theme"], [["dark", "Dark"], ["light", "Light"]]), colours()),
  card(
    "Voice",
    languageField(),
    selectField("Synthetic voice", ["voice", "name"], voices),
    numberField("Speed", ["voice", "speed"], { stops: SPEEDS }),
  ),
  card("Length", switchField("Work out each derivative", ["style", "derivations"]), switchField("Pause for questions", ["outline", "questions"])),
];

function colours() {
  const error = errorLine();
  const roles = () => [...ROLES, ...lesson().classes.map((_, place) => `class-${place + 1}`)];
  const swatch = (role) => {
    const input = h("input", { type: "color" });
    const show = () => (input.value = store.state.colours[role]);
    const values = () => [[["style", "colours", role], input.value.toUpperCase()]];
    return field(role.replace("-", " "), input, { show, values, pause: 250, kind: "swatch" });
  };
  const reset = button("Use the theme's colours", () => attempt(error, () => [[["style", "colours"], null]]), "link");
  return [keyed(h("div.swatches"), roles, () => roles().map(swatch)), live(reset, () => (reset.hidden = !given("style", "colours"))), error];
}

const speaks = (voice, language) => lesson().choices.voices[voice]?.startsWith(language);
const withCurrent = (names, current) => [...new Set([...names, current])].filter(Boolean);

function languageField() {
  const { languages } = lesson().choices;
  const nameOf = (code) => (languages.includes(code) ? new Intl.DisplayNames("en", { type: "language" }).of(code) : code);
  const options = () => withCurrent(languages, setting("language")).map((code) => [code, nameOf(code)]);
  const element = selectField("Language", ["language"], options, {
    values() {
      const language = element.querySelector("select").value;
      const voice = given("voice", "name");
      return [[["language"], language], [["voice", "name"], speaks(voice, language) ? voice : null]];
    },
  });
  return element;
}

function voices() {
  const known = Object.keys(lesson().choices.voices).filter((name) => speaks(name, setting("language")));
  const described = (name) => {
    const [, region, speaker] = name.match(/^[a-z]+_([A-Z]+)-(\w+)-\w+$/) ?? [];
    if (speaker) return `${speaker} (${region}): quick`;
    return /^[a-z]{2}_[a-z]+$/.test(name) ? `${name.slice(3)}: natural, slower` : name;
  };
  return [["", "The language's own"], ...withCurrent(known, given("voice", "name")).map((name) => [name, described(name)])];
}
