"""The API's reference page, drawn from its OpenAPI document.

Swagger UI would need inline styles, which the Content-Security-Policy forbids.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase

Node = dict[str, Any]


class Reference(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        document = api.get_openapi_schema()
        shapes = document["components"]["schemas"]
        calls = [
            _call(path, method, operation, shapes)
            for path, methods in document["paths"].items()
            for method, operation in methods.items()
        ]
        bodies = {call["body"] for call in calls}
        answers = {name: _fields_of(shape) for name, shape in shapes.items() if name not in bodies}
        return render(request, "api/api.html", {"calls": calls, "answers": answers})


def _call(path: str, method: str, operation: Node, shapes: Node) -> Node:
    body = _json_shape(operation["requestBody"]) if "requestBody" in operation else ""
    query = {p["name"]: p["schema"] for p in operation["parameters"] if p["in"] == "query"}
    return {
        "method": method.upper(),
        "path": path,
        "group": operation["tags"][0],
        "text": operation["description"],
        "body": body,
        "fields": _fields_of(shapes[body] if body else {"properties": query}),
        "answer": _json_shape(operation["responses"][200]),
    }


def _json_shape(part: Node) -> str:
    return _kind(part["content"]["application/json"]["schema"])


def _fields_of(shape: Node) -> list[Node]:
    return [
        {
            "name": name,
            "kind": _kind(field),
            "optional": name not in shape.get("required", []),
            "text": field.get("description", ""),
        }
        for name, field in shape["properties"].items()
    ]


def _kind(field: Node) -> str:
    if "$ref" in field:
        return str(field["$ref"].rpartition("/")[2])
    if "anyOf" in field:
        return " | ".join(map(_kind, field["anyOf"]))
    if "enum" in field:
        return " | ".join(map(str, field["enum"]))
    if "maximum" in field:
        return f"{field['minimum']} to {field['maximum']}"
    return f"[{_kind(field['items'])}]" if "items" in field else str(field["type"])
