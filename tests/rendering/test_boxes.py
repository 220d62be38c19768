import random

from nnlecture.rendering.boxes import merged


def test_the_order_of_the_boxes_does_not_change_how_they_are_joined():
    rng = random.Random(0)
    for _ in range(50):
        corners = [(8 * rng.randrange(200), 8 * rng.randrange(120)) for _ in range(40)]
        boxes = [(x, y, x + 64, y + 64) for x, y in corners]
        assert merged(boxes) == merged(rng.sample(boxes, len(boxes)))
