"""The parts of the backward pass that play only with `derivations = true`."""
