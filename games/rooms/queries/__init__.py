"""The rooms' readers. Nothing here returns a hidden card."""
