"""The notes and the worksheet."""
