// The plots and tables of the notes. With no colour to use, shapes tell the classes apart.
#let class-mark(class, size) = {
  let (fill, stroke) = (if calc.even(class) { white } else { black }, 0.5pt)
  let corners = (0, 3, 4, 5, 6).at(calc.rem(class, 5))
  box(width: size, height: size, place(center + horizon, if corners == 0 {
    circle(radius: size / 2, fill: fill, stroke: stroke)
  } else {
    polygon.regular(vertices: corners, size: 1.25 * size, fill: fill, stroke: stroke)
  }))
}
#let class-shade(class, count) = luma(100% - class * calc.min(15%, 40% / calc.max(1, count - 1)))

// Points lie in a unit square. `regions` has rings for each class, and `dots` has points for each.
#let no-marks = (
  regions: (), dots: (), key: (), ringed: (), curve: (), dashed: (), solid: (), hollow: (),
)

#let plot(drawing) = text(8.5pt, layout(room => {
  let drawing = no-marks + drawing
  let (side, head) = (1.5cm, 0.6cm)
  let width = calc.min(7.5cm, room.width - side - 0.3cm)
  let height = if drawing.dots == () { 3.4cm } else { 4.4cm }
  let at((x, y)) = (x * width, (1 - y) * height)
  let path(points) = (curve.move(at(points.first())), ..points.slice(1).map(p => curve.line(at(p))))
  let through(points, stroke) = if points != () { place(curve(stroke: stroke, ..path(points))) }
  let stamp(points, size, mark) = for (x, y) in points {
    if 0 <= y and y <= 1 { place(dx: x * width - size / 2, dy: (1 - y) * height - size / 2, mark) }
  }
  let discs(points, size, ..style) = stamp(points, size, circle(radius: size / 2, ..style))
  let shade(class) = class-shade(class, drawing.regions.len())

  let picture = box(width: width, height: height, {
    for (class, rings) in drawing.regions.enumerate() {
      let outline = rings.map(path).flatten()
      place(curve(fill: shade(class), fill-rule: "even-odd", stroke: 0.7pt, ..outline))
    }
    for (x, label) in drawing.ticks.first() {
      through(((x, 0), (x, 1)), 0.3pt + pale)
      centred(x * width, height + 0.3cm, label)
    }
    for (y, label) in drawing.ticks.last() {
      through(((0, y), (1, y)), 0.3pt + pale)
      centred(-1.15cm, (1 - y) * height, box(width: 2cm, align(right, label)))
    }
    through(((0, 1), (0, 0), (1, 0)), 0.6pt)
    let size = if drawing.dots.map(array.len).sum(default: 0) > 100 { 2.8pt } else { 4pt }
    for (class, points) in drawing.dots.enumerate() { stamp(points, size, class-mark(class, size)) }
    place(dy: -1pt, box(width: width, height: height + 2pt, clip: true, inset: (y: 1pt), {
      through(drawing.curve, (thickness: 1.3pt, join: "round"))
    }))
    through(drawing.dashed, (thickness: 0.7pt, dash: "dashed"))
    discs(drawing.ringed, 10pt, stroke: 2.6pt + white)
    discs(drawing.ringed, 10pt, stroke: 1.2pt)
    discs(drawing.solid, 5.2pt, fill: black, stroke: 1pt)
    discs(drawing.hollow, 5.2pt, fill: white, stroke: 1pt)
    centred(width / 2, height + 0.75cm, drawing.labels.first())
    place(bottom, dx: -0.5cm, dy: -height - 0.25cm, drawing.labels.last())
  })
  let entry((class, name)) = box({
    let swatch = if drawing.regions != () { (fill: shade(class), stroke: 0.3pt + grey) } else { (:) }
    box(inset: 2.5pt, baseline: 2pt, ..swatch, class-mark(class, 4pt))
    h(0.4em) + name
  })

  let margins = (left: side, right: calc.min(side, room.width - side - width))
  block(breakable: false, inset: (top: head, bottom: 1cm, ..margins), align(left + top, picture))
  if drawing.key != () { block(above: 0.5em, drawing.key.enumerate().map(entry).join(h(1.2em))) }
}))

// What is too wide for its panel shrinks to fit.
#let fitted(body) = text(9pt, layout(room => {
  let share = calc.min(1, room.width / measure(body).width)
  scale(share * 100%, reflow: true, box(width: measure(body).width, body))
}))
#let name-cell(name) = context box(width: calc.min(2.2cm, measure(name).width), name)

#let data-table((rows, inputs, worked)) = fitted(table(
  columns: rows.first().len(),
  align: right + bottom,
  inset: (x: 0.6em, y: 0.45em),
  stroke: (x, y) => (left: if x == inputs { 0.4pt + grey }, top: if y == 1 { 0.6pt }),
  fill: (_, y) => if y == worked { luma(230) },
  ..rows.first().map(name-cell),
  ..rows.enumerate().slice(1).map(((y, row)) => if y == worked { row.map(strong) } else { row }).flatten(),
))

// Many long names stand on end, or their table would shrink too far to read.
#let column-head(name, count) = context {
  let is-wide = measure(name-cell(name)).width * count > 5cm
  rotate(if is-wide { -90deg } else { 0deg }, reflow: true, name-cell(name))
}

#let tally((names, counts)) = fitted(table(
  columns: names.len() + 1,
  align: (x, _) => horizon + if x == 0 { right } else { center },
  inset: 0.7em,
  stroke: (x, y) => if x > 0 and y > 1 { 0.4pt + grey },
  fill: (x, y) => if x > 0 and x == y - 1 { luma(220) },
  [], table.cell(colspan: names.len(), inset: 0pt, emph[predicted]),
  emph[true], ..names.map(name => column-head(name, names.len())),
  ..names.zip(counts).map(((name, row)) => (name-cell(name), ..row.map(str))).flatten(),
))
