"""The network diagram, and what passes over it."""
