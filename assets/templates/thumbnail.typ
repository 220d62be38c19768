// 1280 by 720 pixels. YouTube covers the bottom right corner with the video's length.
#let ink = data.colours.pairs().map(((role, code)) => (role, rgb(code))).to-dict()
#set page(width: 640pt, height: 360pt, margin: 0pt, fill: ink.background)
#set text(ink.text)

#let glow(colour, radius, strength) = {
  let stops = (100%, 78%, 42%, 14%, 0%).map(share => colour.transparentize(100% - share * strength))
  circle(radius: radius, fill: gradient.radial(space: rgb, ..stops))
}

// Maths has no bold weight to speak of, so an outline thickens it.
#let heavy(size, colour, body) = text(
  size, colour, stroke: size / 35 + colour, top-edge: "bounds", bottom-edge: "bounds", box(body),
)
#let size-to-fill(width, body) = 10pt * (width / measure(heavy(10pt, black, body)).width)

#let network(middle, height) = {
  let (columns, edges) = data.network
  let rows = calc.max(..columns.map(array.len))
  let gap = calc.min(190pt, 250pt / (columns.len() - 1))
  let pitch = calc.min(165pt, height / rows)
  let radius = calc.min(33pt, pitch * 0.38, gap * 0.27)
  let at(column, row) = (
    470pt + gap * (column - (columns.len() - 1) / 2) - radius * 0.3,
    middle + pitch * (row - (columns.at(column).len() - 1) / 2),
  )
  centred(470pt, middle, glow(ink.positive, 290pt, 28%))

  for edge in edges {
    let (start, end) = (at(edge.layer, edge.start), at(edge.layer + 1, edge.end))
    let draw(stroke) = place(line(start: start, end: end, stroke: stroke))
    if edge.lit {
      for spread in range(12) {
        draw(radius * (0.25 + spread * 0.07) + ink.gradient.transparentize(96%))
      }
      draw(radius * 0.22 + ink.gradient)
      // The arrowhead points backward, the way that the gradient travels.
      let ((x0, y0), (x1, y1)) = (start, end)
      let size = radius * 0.8
      let head = polygon(fill: ink.gradient, (0pt, size * 0.6), (size, 0pt), (size, size * 1.2))
      let angle = calc.atan2((x1 - x0).pt(), (y1 - y0).pt())
      centred((x0 + x1) / 2, (y0 + y1) / 2, rotate(angle, head))
    } else {
      let hue = if edge.weight < 0 { ink.negative } else { ink.positive }
      let fade = if data.network.whole { 0% } else { 35% }
      draw(radius * (0.04 + 0.17 * calc.abs(edge.weight)) + hue.transparentize(fade))
    }
  }

  let nodes = columns.flatten().filter(node => node != none)
  let size = calc.min(radius * 0.8, ..nodes.map(node => size-to-fill(1.65 * radius, node.inside)))
  for (c, column) in columns.enumerate() {
    for (r, node) in column.enumerate() {
      let (x, y) = at(c, r)
      if node == none {
        centred(x, y, text(30pt, ink.muted, $dots.v$))
        continue
      }
      // Neurons too small for their numbers show them by their fill alone.
      let hue = if c == 0 { ink.input } else { ink.activation }
      let share = 6% + node.level * if size >= 12pt { 30% } else { 85% }
      let fill = color.mix((hue, share), (ink.background, 100% - share), space: rgb)
      if node.lit { centred(x, y, glow(hue, radius * 1.9, 60%)) }
      centred(x, y, circle(radius: radius, fill: fill, stroke: radius * 0.1 + hue))
      if size >= 12pt { centred(x, y, heavy(size, ink.text, node.inside)) }
    }
  }
}

#let bold(size, body) = text(size, font: "Libertinus Serif", weight: "bold", top-edge: 0.7em, body)
#let headline(size) = {
  let small = data.above.map(line => text(ink.muted, bold(17pt, line)))
  if small != () { block(below: 10pt + size / 6, small.join(linebreak())) }
  par(leading: 0.28 * size, bold(size, data.title))
}
#let largest-title(width, height) = {
  let words = data.title.matches(regex("[^ \p{Han}\p{Hiragana}\p{Katakana}]{1,20}"))
  let widest = calc.max(1pt, ..words.map(word => measure(bold(100pt, word.text)).width))
  let size = calc.min(110pt, 100pt * (width / widest))
  while size > 16pt and measure(headline(size), width: width).height > height { size -= 2pt }
  size
}

// The title stands beside the network, unless a long word or a long title would make it small.
#context {
  let (beside, above) = ((250pt, 186pt), (584pt, 114pt))
  let is-above = largest-title(..beside) < calc.min(42pt, largest-title(..above))
  let (width, height) = if is-above { above } else { beside }
  if is-above { network(254pt, 184pt) } else { network(176pt, 310pt) }
  let title = headline(largest-title(width, height))
  place(dx: 28pt, dy: 24pt, block(width: width, height: height, align(horizon, title)))
  let formula = $#data.gradient = #data.value$
  let size = calc.min(38pt, size-to-fill(240pt, formula))
  let drop = if is-above { 74pt } else { 110pt }
  place(horizon, dx: 28pt, dy: drop, heavy(size, ink.gradient, formula))
}
