"""The rivals' side of the benchmark. The first argument names the job.

translate TABLES, vanna TABLES URL and pandasai TABLES URL read a JSON value a line, and answer each with one.
read-workbook XLSX runs once.
"""

import asyncio
import json
import os
import re
import sys
import time
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path
from typing import Any

# Set before any rival is imported: PandasAI reports its own import otherwise.
os.environ.update(SCARF_NO_ANALYTICS="true", DO_NOT_TRACK="true")

Rows = list[list[Any]]
Answerer = Callable[[Any], Any]

# How SQLite's date() finds the first day of a period.
PERIOD_STARTS = {
    r"'start of year'": "year",
    r"'start of month','-'\|\|.*?%3\)\|\|' months'": "quarter",
    r"'start of month'": "month",
    r"'weekday 0','-6 days'": "week",
}


def frames(path: str) -> dict[str, Any]:
    import pandas as pd

    tables = {}
    for name, table in json.loads(Path(path).read_text()).items():
        frame = pd.DataFrame(
            table["rows"], columns=[c["name"] for c in table["columns"]]
        )
        for c in table["columns"]:
            if c["type"] in ("date", "timestamp"):
                frame[c["name"]] = pd.to_datetime(
                    frame[c["name"]], format="ISO8601", utc=True
                ).dt.tz_localize(None)
        tables[name] = frame
    return tables


def load(connection: Any, tables: dict[str, Any]) -> None:
    for name, frame in tables.items():
        connection.from_df(frame).create(f'"{name}"')


def translate(path: str) -> Answerer:
    """Turns SQLite's SQL into DuckDB's over Assay's table names, and runs it."""
    import duckdb
    import sqlglot
    from sqlglot import exp

    tables, connection = frames(path), duckdb.connect()
    load(connection, tables)
    names = {re.sub(r"[\W_]", "", name).lower(): name for name in tables}

    def rewrite(node: Any) -> Any:
        if isinstance(node, exp.Table):
            only = next(iter(tables)) if len(tables) == 1 else node.name
            if all(node.name != cte.alias for cte in node.root().find_all(exp.CTE)):
                node.set(
                    "this",
                    exp.to_identifier(
                        names.get(re.sub(r"[\W_]", "", node.name).lower(), only),
                        quoted=True,
                    ),
                )
        if isinstance(node, exp.Anonymous) and node.name.lower() == "julianday":
            return exp.func("julian", exp.cast(node.expressions[0], "TIMESTAMP"))
        return node

    def answer(sql: str) -> Any:
        for modifiers, grain in PERIOD_STARTS.items():
            sql = re.sub(
                rf"date\(([^,()]+),{modifiers}\)",
                rf"CAST(date_trunc('{grain}', \1) AS DATE)",
                sql,
            )
        tree = sqlglot.parse_one(sql, read="sqlite").transform(rewrite)
        # SQLite averages a truth as 0 or 1.
        for mean in list(tree.find_all(exp.Avg)):
            if mean.this.find(exp.Predicate):
                mean.set("this", exp.cast(mean.this, "DOUBLE"))
        # SQLite lets a name ride along with the key that it is grouped by.
        for select in tree.find_all(exp.Select):
            if group := select.args.get("group"):
                for column in select.expressions:
                    if isinstance(column.unalias(), (exp.Column, exp.DPipe)):
                        group.append("expressions", column.unalias().copy())
                    for window in column.find_all(exp.Window):
                        for part in window.args.get("partition_by") or []:
                            group.append("expressions", part.copy())
        translated = tree.sql("duckdb")
        return {"sql": translated, "rows": connection.sql(translated).fetchall()}

    return answer


def vanna(path: str, url: str) -> Answerer:
    from vanna import Agent, AgentConfig, ToolRegistry, User
    from vanna.core.user import RequestContext, UserResolver
    from vanna.integrations.duckdb import DuckDBRunner
    from vanna.integrations.local.agent_memory import DemoAgentMemory
    from vanna.integrations.openai import OpenAILlmService
    from vanna.tools import RunSqlTool

    async def resolve_user(_self: Any, _context: Any) -> Any:
        return User(id="analyst")

    runner, tools = DuckDBRunner(), ToolRegistry()
    load(runner._get_connection(), frames(path))
    tools.register_local_tool(RunSqlTool(runner), access_groups=[])
    agent = Agent(
        OpenAILlmService(model="scripted", api_key="none", base_url=url),
        tools,
        type("Anyone", (UserResolver,), {"resolve_user": resolve_user})(),
        DemoAgentMemory(),
        config=AgentConfig(stream_responses=False),
    )

    async def turn(asked: Any) -> Any:
        rows: Rows = []
        async for shown in agent.send_message(
            RequestContext(), asked["question"], conversation_id=asked["thread_id"]
        ):
            rows = [
                list(row.values()) for row in getattr(shown.rich_component, "rows", [])
            ] or rows
        return {"rows": rows}

    loop = asyncio.new_event_loop()
    return lambda asked: loop.run_until_complete(turn(asked))


def pandasai(path: str, url: str) -> Answerer:
    import pandasai as pai
    from pandasai_openai import OpenAI

    pai.config.set({"llm": OpenAI("none", api_base=url), "save_logs": False})
    agent = pai.Agent(
        [pai.DataFrame(frame, _table_name=name) for name, frame in frames(path).items()]
    )

    def answer(asked: Any) -> Any:
        value = (agent.follow_up if asked["follows"] else agent.chat)(
            asked["question"]
        ).value
        return {
            "rows": json.loads(
                value.to_json(orient="values", date_format="iso", date_unit="s")
            )
            if hasattr(value, "to_json")
            else []
        }

    return answer


def plain(cell: Any) -> Any:
    return float(cell) if isinstance(cell, Decimal) else str(cell)


def serve(start_rival: Callable[..., Answerer]) -> None:
    # Rivals print too, as DuckDB does its progress bar.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    answer = start_rival(*sys.argv[2:])
    print("{}", file=replies, flush=True)
    for line in sys.stdin:
        start = time.perf_counter()
        try:
            reply = answer(json.loads(line))
        except Exception as error:  # noqa: BLE001 - a rival's failure is a result
            reply = {"error": repr(error)}
        reply["seconds"] = time.perf_counter() - start
        text = json.dumps(reply, default=plain)
        print(
            json.dumps(json.loads(text, parse_constant=lambda _: None)),
            file=replies,
            flush=True,
        )


def read_workbook(path: str) -> None:
    import pandas as pd

    sales = pd.read_excel(path, engine="openpyxl").groupby("region")["sales"].sum()
    print(json.dumps({"tables": [{"rows": list(sales.items())}]}))


if __name__ == "__main__":
    served: dict[str, Callable[..., Answerer]] = {
        "translate": translate,
        "vanna": vanna,
        "pandasai": pandasai,
    }
    if sys.argv[1] in served:
        serve(served[sys.argv[1]])
    else:
        read_workbook(sys.argv[2])
