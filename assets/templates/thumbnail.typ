// 1280 by 720 pixels. YouTube covers the bottom right corner with the video's length.
#let ink = data.colours.pairs().map(((role, code)) => (role, rgb(code))).to-dict()
#set page(width: 640pt, height: 360pt, margin: 0pt, fill: ink.background)
#set text(ink.text, font: "Libertinus Serif", weight: "bold", top-edge: 0.7em, lang: data.language)

#let glow(colour, radius, strength) = {
  let stops = (100%, 78%, 42%, 14%, 0%).map(share => colour.transparentize(100% - share * strength))
  circle(radius: radius, fill: gradient.radial(space: rgb, ..stops))
}

#centred(470pt, 170pt, glow(ink.positive, 300pt, 30%))
#if data.landscape != none {
  centred(488pt, 186pt, box(width: 490pt, image(data.landscape, width: 100%)))
} else {
  let tile(picture) = box(radius: 8pt, clip: true, image(picture, width: 100pt, height: 100pt, fit: "contain"))
  centred(464pt, 180pt, grid(columns: 3, gutter: 8pt, ..data.wall.map(tile)))
}

// As large as fits, and with no word broken that need not be.
#context {
  let (width, height) = (250pt, 296pt)
  let headline(size) = par(leading: 0.3 * size, text(size, data.headline))
  let words = data.headline.matches(regex("[^ \p{Han}\p{Hiragana}\p{Katakana}]{1,20}"))
  let widest = calc.max(1pt, ..words.map(word => measure(text(100pt, word.text)).width))
  let size = calc.min(96pt, 100pt * (width / widest))
  while size > 16pt and measure(headline(size), width: width).height > height { size -= 2pt }
  // A rim of the background parts the words from any of the picture that lies behind them.
  for rim in ((paint: ink.background, thickness: 7pt, join: "round"), none) {
    place(horizon, dx: 26pt, dy: -4pt, block(width: width, text(stroke: rim, headline(size))))
  }
}
