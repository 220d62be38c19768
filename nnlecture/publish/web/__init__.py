"""The lecture's web page."""
