"""The core's pages, one file for each."""
