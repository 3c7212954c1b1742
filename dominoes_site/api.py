"""The HTTP API, made of each app's `api.router`, and its reference as a plain page that needs no script."""

import json
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from ninja import NinjaAPI
from ninja.errors import AuthenticationError

from dominoes_site.accounts.auth import PLAYERS
from dominoes_site.accounts.credentials import banned_caller, is_banned
from dominoes_site.common.api import HANDLED, StrictParser, as_refusal, refusal_response
from dominoes_site.common.features import modules_named
from games.base.links import absolute_url

Schema = dict[str, Any]


def _answer_failure(request: HttpRequest, error: object) -> HttpResponse:
    if isinstance(error, AuthenticationError) and is_banned(request.session):
        error = banned_caller()
    return refusal_response(as_refusal(error))


api = NinjaAPI(
    title="Dominoes API", version="1", urls_namespace="api", auth=PLAYERS, parser=StrictParser(), docs_url=None
)
api.add_decorator(never_cache, mode="view")
for failure in HANDLED:
    api.add_exception_handler(failure, _answer_failure)
for module in modules_named("api"):
    if hasattr(module, "router"):
        api.add_router("", module.router)


@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    document = api.get_openapi_schema()
    models = document["components"]["schemas"]
    operations = [
        _operation(method, path, operation, models)
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    ]
    return render(request, "common/api.html", {"operations": operations, "site": absolute_url(request, "")})


def _operation(method: str, path: str, operation: Schema, models: Schema) -> Schema:
    status, answer = min(operation["responses"].items())
    parameters = [
        _field(parameter["name"], parameter["schema"], parameter["required"])
        for parameter in operation["parameters"]
        if parameter.get("description")
    ]
    security = operation.get("security", [])
    return {
        "method": method.upper(),
        "path": path,
        "summary": operation["summary"],
        "description": operation["description"],
        "needs_token": bool(security) and {} not in security,
        "tables": [
            ("Parameters", parameters),
            ("Body", _fields(_content(operation.get("requestBody")), models)),
            (f"Answer ({status})", _fields(_content(answer), models)),
        ],
    }


def _content(message: Schema | None) -> Schema:
    return dict(message["content"]["application/json"]["schema"]) if message else {}


def _fields(schema: Schema, models: Schema, prefix: str = "") -> list[Schema]:
    model = models[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else {}
    fields = []
    for name, field in model.get("properties", {}).items():
        fields.append(_field(prefix + name, field, name in model.get("required", ())))
        fields += _fields(field, models, f"{name}.")
        fields += _fields(field.get("items", {}), models, f"{name}[].")
    return fields


def _field(name: str, schema: Schema, is_required: bool) -> Schema:
    kinds = [json.dumps(value) for value in schema.get("enum", ())]
    kinds = kinds or [choice.get("type", "object") for choice in schema.get("anyOf", [schema])]
    default = "" if is_required else json.dumps(schema.get("default"))
    return {"name": name, "type": " or ".join(kinds), "default": default, "description": schema.get("description", "")}
