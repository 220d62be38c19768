"""The pictures that only one scene uses."""
