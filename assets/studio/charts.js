// Draws the panels that the notes print. Every place in them is in the unit square already.

import { h, svg } from "./dom.js";

const [WIDTH, HEIGHT] = [520, 470];
const BOX = { left: 62, top: 10, width: WIDTH - 86, height: HEIGHT - 62 };
const x = (share) => BOX.left + share * BOX.width;
const y = (share) => BOX.top + (1 - share) * BOX.height;
const path = (points) => `M${points.map(([across, up]) => `${x(across)} ${y(up)}`).join("L")}`;
const classColour = (place) => `var(--class-${place + 1})`;

// `colours` are those of its curves. `worked` is the row to mark, and `pick` takes a clicked one.
export function panel({ chart, tally, caption }, { colours, worked, pick }) {
  const keys = [
    ...(chart?.key ?? []).map((name, place) => [name, classColour(place)]),
    ...(chart?.legend ?? []).map((name, place) => [name, colours[place]]),
  ];
  return [
    chart ? plot(chart, caption, colours, worked, pick) : table(tally),
    h("p.key", {}, keys.map(([name, color]) => h("span", {}, h("i.dot", { style: { color } }), name))),
  ];
}

function axes({ ticks: [across, up], labels }) {
  const text = (words, attributes) => svg("text", attributes, words);
  const within = ([at]) => at > -1e-3 && at < 1.001;
  return [
    across.filter(within).map(([at, words]) => [
      svg("path", { class: "rule", d: path([[at, 0], [at, 1]]) }),
      text(words, { x: x(at), y: y(0) + 19 }),
    ]),
    up.filter(within).map(([at, words]) => [
      svg("path", { class: "rule", d: path([[0, at], [1, at]]) }),
      words.length > 5
        ? text(words, { transform: `translate(${x(0) - 9} ${y(at)}) rotate(-90)` })
        : text(words, { x: x(0) - 8, y: y(at) + 4, class: "end" }),
    ]),
    svg("path", { class: "axis", d: path([[0, 1], [0, 0], [1, 0]]) }),
    text(labels[0], { class: "title", x: x(0.5), y: HEIGHT - 6 }),
    text(labels[1], { class: "title", transform: `translate(14 ${y(0.5)}) rotate(-90)` }),
  ];
}

function plot(chart, caption, colours, worked, pick) {
  const { shades, borders = [], curves = [], dots = [], ringed = [], rows = [], dashed } = chart;
  const radius = Math.max(2.2, Math.min(6, 38 / Math.sqrt(dots.flat().length)));
  const circle = ([across, up], r, attributes, ...more) => svg("circle", { cx: x(across), cy: y(up), r, ...attributes }, more);
  const box = { x: BOX.left, y: BOX.top, width: BOX.width, height: BOX.height };
  const wrong = new Set(ringed.map(String));
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": caption },
    shades && svg("image", { href: shades, preserveAspectRatio: "none", ...box }),
    axes(chart),
    svg(
      "svg", // which cuts off whatever leaves the box
      { ...box, viewBox: Object.values(box).join(" ") },
      dashed && svg("path", { class: "dashed", d: path(dashed) }),
      borders.map((line) => svg("path", { class: "border", d: path(line) })),
      dots.map((spots, place) => {
        const color = chart.key ? classColour(place) : "var(--target)";
        return spots.map((spot) => circle(spot, radius, { class: wrong.has(String(spot)) ? "spot wrong" : "spot", style: { color } }));
      }),
      curves.map((line, place) => svg("path", { class: "curve", d: path(line), style: { stroke: colours[place] } })),
      rows.map(([row, spot]) =>
        circle(spot, radius + 4.5, { class: row === worked ? "pick worked" : "pick", onclick: () => pick(row) }, svg("title", {}, `Row ${row}`)),
      ),
    ),
  );
}

function table({ names, counts, headings }) {
  const most = Math.max(...counts.flat());
  const cell = (count, isRight) => {
    const strength = count ? 18 + 42 * Math.sqrt(count / most) : 0;
    const background = `color-mix(in srgb, var(--${isRight ? "positive" : "negative"}) ${strength}%, transparent)`;
    return h("td", { class: count ? null : "muted", style: { background } }, count);
  };
  return h(
    "table.tally",
    { class: names.length > 5 ? "many" : null, style: { "--rows": names.length } },
    h("tr", {}, h("th"), h("th.muted", { colspan: names.length }, headings[1])),
    h("tr", {}, h("th.muted", {}, headings[0]), names.map((name) => h("th", { scope: "col" }, name))),
    counts.map((row, down) => h("tr", {}, h("th", { scope: "row" }, names[down]), row.map((count, across) => cell(count, across === down)))),
  );
}
