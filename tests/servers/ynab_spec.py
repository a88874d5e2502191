"""Holds requests and replies against YNAB's OpenAPI file."""

import re
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator


class Spec:
    def __init__(self, path):
        self._spec = yaml.safe_load(Path(path).read_text(encoding="utf-8"))

    def faults_in(self, exchange):
        where = f"{exchange.method} {exchange.path}"
        return [f"{where}: {fault}" for fault in self._faults(exchange)]

    def _faults(self, exchange):
        templates = sorted(self._spec["paths"], key=lambda template: template.count("{"))
        for template in templates:
            if found := re.fullmatch(
                re.sub(r"\{(\w+)}", r"(?P<\1>[^/]+)", template), exchange.path
            ):
                break
        operation = found and self._spec["paths"][template].get(exchange.method.lower())
        if not operation:
            yield "no such operation"
            return
        parameters = {one["name"]: one["schema"] for one in operation.get("parameters", ())}
        for name, text in (found.groupdict() | exchange.query).items():
            if name not in parameters:
                yield f"no such parameter: {name}"
                continue
            is_number = parameters[name]["type"] == "integer" and text.isdecimal()
            yield from self._against(parameters[name], int(text) if is_number else text)
        if exchange.body is not None:
            yield from self._against(_json(operation["requestBody"]), exchange.body, exactly=True)
        if exchange.status == 200:
            yield from self._against(_json(operation["responses"]["200"]), exchange.reply)
        elif exchange.status is not None:
            yield from self._against({"$ref": "#/components/schemas/ErrorResponse"}, exchange.reply)

    def _against(self, schema, value, exactly=False):
        rooted = schema | {"components": self._spec["components"]}
        checker = Draft202012Validator.FORMAT_CHECKER
        for error in Draft202012Validator(rooted, format_checker=checker).iter_errors(value):
            yield f"{error.json_path}: {error.message}"
        if exactly:
            yield from (f"no such field: {name}" for name in self._unknown(schema, value))

    def _unknown(self, schema, value):
        """The file allows any field, and YNAB would ignore a misspelt one."""
        parts = list(self._flattened(schema))
        if isinstance(value, list):
            items = next((part["items"] for part in parts if "items" in part), {})
            for item in value:
                yield from self._unknown(items, item)
        elif isinstance(value, dict):
            known = {k: v for part in parts for k, v in part.get("properties", {}).items()}
            for name, inner in value.items():
                yield from self._unknown(known[name], inner) if name in known else [name]

    def _flattened(self, schema):
        if "$ref" in schema:
            schema = self._spec["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
        yield schema
        for part in schema.get("allOf", ()):
            yield from self._flattened(part)


def _json(message):
    return message["content"]["application/json"]["schema"]
