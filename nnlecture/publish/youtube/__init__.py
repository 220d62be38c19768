"""Captions, the description, the thumbnail and the listing."""
