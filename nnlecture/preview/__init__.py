"""The lecture without its video: rehearsals, stills and the layout check."""
