"""The process that serves: its threads, limits, workers and background jobs."""
