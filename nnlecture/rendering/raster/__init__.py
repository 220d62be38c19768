"""From mobjects to pixels, repainting only what changes."""
