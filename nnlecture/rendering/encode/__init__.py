"""From pixels and clips to an MP4."""
