"""The editor in the browser: a thin layer over the calls that the commands make."""
