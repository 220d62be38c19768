"""What has to be made, its cache keys, and the workers that make it."""
