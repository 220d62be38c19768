"""Every word of the lecture, and the outline that says which of them play."""
