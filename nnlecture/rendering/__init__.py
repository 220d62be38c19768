"""From a lesson to its output folder.

`lecture` has each scene broken down into pieces of a beat or less, has workers draw those that the
cache lacks, and joins them. Only workers import Manim, through `jobs.performances`: there `raster`
repaints what changed and `encode` codes it.
"""
