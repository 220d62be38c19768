// A small picture of a network's shape.

import { svg } from "./dom.js";

const MOST_DRAWN = 7; // neurons in a layer

export function networkPicture(sizes, width = 260, height = 120) {
  const gap = Math.min(30, (height - 14) / Math.min(Math.max(...sizes), MOST_DRAWN));
  const step = Math.min(100, (width - 30) / (sizes.length - 1));
  const layers = sizes.map((size, layer) => {
    const drawn = Math.min(size, MOST_DRAWN);
    return Array.from({ length: drawn }, (_, place) => ({
      x: width / 2 + step * (layer - (sizes.length - 1) / 2),
      y: height / 2 + gap * (place - (drawn - 1) / 2),
      isGap: size > drawn && place === (drawn - 1) / 2,
      role: layer === 0 ? "input" : "activation",
    }));
  });
  const neurons = layers.map((layer) => layer.filter((neuron) => !neuron.isGap));
  const edges = neurons.slice(1).flatMap((layer, n) =>
    layer.flatMap((to) => neurons[n].map((from) => `M${from.x} ${from.y}L${to.x} ${to.y}`)),
  );
  const mark = ({ x, y, isGap, role }) =>
    isGap
      ? [-3.5, 0, 3.5].map((down) => svg("circle", { cx: x, cy: y + down, r: 1, class: "gap" }))
      : svg("circle", { cx: x, cy: y, r: Math.min(9, 0.36 * gap), style: { stroke: `var(--${role})` } });
  return svg(
    "svg",
    { class: "network", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `Layers of ${sizes.join(", ")}` },
    svg("path", { d: edges.join("") }),
    layers.flat().map(mark),
  );
}
