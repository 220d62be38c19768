"""The parts of the last scene, each a function that plays its beats."""
