"""The only readers that pages and the API use. Nothing here returns a hidden card."""
