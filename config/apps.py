from django.apps import AppConfig


class HostingConfig(AppConfig):
    """No tables: it brings the host's commands and the site's static files."""

    name = "config"
