"""The core's readers, for pages and the API. Nothing here returns a hidden card."""
