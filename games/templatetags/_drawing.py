"""Tags that every template has, and that spare the server or the browser repeated work."""

from django import template

from games import _stylesheet

register = template.Library()
register.simple_tag(_stylesheet.url, name="stylesheet")
