"""Hooks for Schemathesis: real ids for its paths, and a stand-in for every address that it would make up."""

import json
import os
import re
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import requests
import schemathesis

API = os.environ["ASSAY_ADDRESS"] + "/api/v1"
ADDRESS_FIELD = re.compile(r"(^|_)(url|uri|host|address|endpoint|server|issuer)s?$", re.IGNORECASE)


class StandIn(BaseHTTPRequestHandler):
    """Takes any webhook, and as a model declines every question. As an ERP or a database it talks nonsense."""

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        plan = {"name": "plan", "arguments": json.dumps({"intent": "data", "cannot_answer": "The data does not hold that."})}
        delta = {"role": "assistant", "tool_calls": [{"index": 0, "id": "1", "type": "function", "function": plan}]}
        chunk = json.dumps({"choices": [{"index": 0, "delta": delta, "finish_reason": "tool_calls"}]})
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {chunk}\n\ndata: [DONE]\n\n".encode())

    do_GET = do_POST
    timeout = 0.2  # a database's driver waits for the server to speak

    def log_message(self, *_: Any, **__: Any) -> None:
        pass


stand_in = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
threading.Thread(target=stand_in.serve_forever, daemon=True).start()
STAND_IN = f"127.0.0.1:{stand_in.server_port}"


def call(method: str, path: str, **arguments: Any) -> Any:
    reply = requests.request(method, API + path, headers={"Authorization": "Bearer " + os.environ["ASSAY_TOKEN"]}, **arguments)
    if not reply.ok:
        raise RuntimeError(f"{path} gave {reply.text}")
    return reply.json() if reply.content else None


def post(path: str, **body: Any) -> Any:
    return call("POST", path, json=body or None)


def awaited(path: str) -> Any:
    while (found := call("GET", path))["state"] in ("importing", "waiting"):
        time.sleep(0.1)
    return found


def make_things() -> dict[str, str]:
    """Makes one of each thing, and returns its id by the part of a path that comes before it."""
    demo = awaited("/sources/" + post("/sources/demo")["id"])["id"]
    files = [("file", ("stock.csv", "part,amount\nBolt,1\nNut,2\n")), ("file", ("notes.md", "# Returns\n\nWithin 30 days.\n"))]
    upload = awaited("/sources/" + call("POST", "/sources", files=files)["id"])
    answer = post("/ask", question="sales by region", sources=[demo])
    analysis = post("/analyses", objective="Raise sales.", sources=[demo])["id"]
    post("/ask", question="sales by month", subject={"kind": "analysis", "id": analysis})
    post(f"/analyses/{analysis}/reports")
    daily = {"every": "day", "at": "07:00", "zone": "UTC"}
    monitor = post("/monitors", answer_id=answer["id"], condition={"kind": "rows"}, schedule=daily)["id"]
    run = awaited("/monitor-runs/" + post(f"/monitors/{monitor}/runs")["id"])["id"]
    amounts = {"table": "stock", "name": "amount"}
    setup = os.environ["ASSAY_SETUP_LINK"].split("#")[-1]
    post("/links/redeem", secret=setup, name="Ana", email="ana@example.com", password="correct horse battery staple")
    return {
        "sources": upload["id"],
        "files": upload["files"][0]["id"],
        "order-desk/sources": demo,
        "answers": answer["id"],
        "turns": answer["id"],
        "threads": answer["thread_id"],
        "analyses": analysis,
        "reports": "1",
        "charts": "0",
        "tables": "0",
        "monitors": monitor,
        "monitor-runs": run,
        "findings": call("GET", f"/monitor-runs/{run}/findings")["items"][0]["id"],
        "orders": post("/orders", customer_name="Acme", lines=[{"description": "bolt", "quantity": 2}])["id"],
        "work-items": post("/work-items", title="Call back")["id"],
        "insights": post("/insights", answer_id=answer["id"])["id"],
        "policies": post("/policies", name="No amounts", source_id=upload["id"], roles=["viewer"], hidden=[amounts])["id"],
        "members": next(member["id"] for member in call("GET", "/members")["items"] if member["name"] == "Ana"),
        "channels": post("/channels", kind="webhook", name="Ops", url="http://" + STAND_IN)["id"],
    }


THINGS = make_things()
FIELDS = {"answer_id": "answers", "thread_id": "threads", "source": "order-desk/sources", "source_id": "sources"}
# What the run itself stands on is never changed or deleted.
OWN = {call("GET", "/me")["id"], *(token["id"] for token in call("GET", "/tokens")["items"])}


def pinned(value: Any, is_real: bool) -> Any:
    """Returns a body in which all that could name an address names the stand-in."""
    if isinstance(value, list):
        return [pinned(item, is_real) for item in value]
    if not isinstance(value, dict):
        return value
    body = {}
    for name, item in value.items():
        if ADDRESS_FIELD.search(str(name)):
            item = "http://" + STAND_IN
        elif str(name).lower() == "connection":
            item = {"url": f"postgres://ana:secret@{STAND_IN}/shop"}
        elif is_real and name in FIELDS and isinstance(item, str):
            item = THINGS[FIELDS[name]]
        body[name] = pinned(item, is_real) if str(name).lower() != "connection" else item
    # A provider with no address means its maker's own.
    if providers := [name for name in body if str(name).lower() == "provider"]:
        body |= dict.fromkeys(providers, "compatible") | {"url": "http://" + STAND_IN}
    return body


def before_call(_context: Any, case: Any, _arguments: Any) -> None:
    # Three cases in four get real ids, and so get past the 404.
    is_real = zlib.crc32(json.dumps([case.path_parameters, case.query, case.body], default=repr).encode()) % 4 > 0
    case.body = pinned(case.body, is_real)
    if is_real and case.path == "/api/v1/ask" and isinstance(case.body, dict):
        case.body = dict(list(case.body.items())[:1])  # it takes one way of asking at a time
    for name, given in dict(case.path_parameters or {}).items():
        before = case.path.removeprefix("/api/v1/").split("/{" + name + "}")[0]
        thing = THINGS.get(before) or THINGS.get(before.split("/")[-1])
        if case.method == "DELETE" and str(given) in THINGS.values() or str(given) in OWN:
            case.path_parameters[name] = "missing"
        elif thing and is_real and case.method != "DELETE":
            case.path_parameters[name] = thing


schemathesis.hook(before_call)
