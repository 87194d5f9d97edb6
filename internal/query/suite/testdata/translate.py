"""Checks SQL for BigQuery or SQL Server, and translates it for DuckDB.

Usage: translate.py bigquery|tsql. Each line of input is {"SQL", "Args"}, and each of output {"SQL"} or {"Error"}.
A translation forgives much that the real engine would reject or compute otherwise. So this also enforces rules
from the makers' manuals, and calls the macros of standin.sql where the engine has habits of its own.
"""

import json
import re
import sys
from collections.abc import Iterator

import sqlglot
from sqlglot import exp

SHARED = """ABS AND AS AVG BETWEEN BY CASE CAST COALESCE CROSS DATE DESC DISTINCT ELSE END EXISTS EXP FLOOR FROM GROUP IN
    IS JOIN LEFT LIKE LOG10 LOWER LTRIM MAX MIN NOT NULL NULLIF ON OR ORDER OVER PARTITION POWER PRECEDING RANK REPLACE
    ROUND ROW_NUMBER ROWS RTRIM SELECT SIGN SQRT SUBSTRING SUM THEN UNBOUNDED UNION ALL UPPER WHEN WHERE WITH
    YEAR QUARTER MONTH DAY HOUR MINUTE SECOND DAYOFYEAR """
# Every word that a statement may hold outside quotes. Each is in that engine's manual.
WORDS = {
    "bigquery": SHARED
    + """BOOL CEIL CORR COUNT DATE_DIFF DATE_TRUNC DATETIME DATETIME_ADD DATETIME_TRUNC DAYOFWEEK EXTRACT FALSE FLOAT64
    INT64 INTERVAL ISOWEEK LAST LENGTH LIMIT LN MOD NULLS NUMERIC SAFE_CAST SAFE_OFFSET SPLIT STDDEV_SAMP STRING STRPOS
    TIMESTAMP TO_JSON_STRING TRIM TRUE TRUNC VAR_SAMP WEEK""",
    "tsql": SHARED
    + """BIGINT CEILING CHARINDEX COLLATE COUNT_BIG DATALENGTH DATEADD DATEDIFF DATEFROMPARTS DATEPART DATETIME2 DECIMAL
    ESCAPE FLOAT INT ISO_WEEK LATIN1_GENERAL_100_BIN2 LATIN1_GENERAL_100_CS_AS_SC LEN LOG N NCHAR NVARCHAR SWITCHOFFSET
    TOP TRY_CAST WEEK""",
}
QUOTED = {
    "bigquery": r"`(?:\\.|[^`\\])*`|'(?:\\.|[^'\\])*'",
    "tsql": r"\[(?:\]\]|[^\]])*\]|'[^']*'|@p\d+",
}
COMPARISONS = (exp.EQ, exp.NEQ, exp.LT, exp.LTE, exp.GT, exp.GTE)
NAMED = (exp.Alias, exp.Column, exp.Star)
MAX_CASE_DEPTH = 10


def word_faults(sql: str, dialect: str) -> Iterator[str]:
    bare = re.sub(QUOTED[dialect], " ", sql)
    for word in set(re.findall(r"\b[A-Z]\w*", bare.upper())) - set(
        WORDS[dialect].split()
    ):
        yield f"there is no {word}"
    operator = "%" if dialect == "bigquery" else "||"
    if operator in bare:
        yield f"there is no {operator}"


def is_condition(node: exp.Expr) -> bool:
    return isinstance(node, (exp.Predicate, exp.Connector, exp.Not, exp.Escape))


def wants_condition(node: exp.Expr) -> bool:
    parent = node.parent
    if isinstance(parent, exp.Paren):
        return wants_condition(parent)
    if isinstance(parent, (exp.If, exp.Escape)):
        return node.arg_key == "this"
    return (
        isinstance(parent, (exp.Where, exp.Connector, exp.Not)) or node.arg_key == "on"
    )


def case_depth(node: exp.Expr | None) -> int:
    return 0 if node is None else isinstance(node, exp.Case) + case_depth(node.parent)


def tsql_faults(node: exp.Expr) -> Iterator[str]:
    if not isinstance(node, exp.Paren) and is_condition(node) != wants_condition(node):
        yield "a condition is no value, and a value no condition"
    if isinstance(node, exp.Case) and case_depth(node) > MAX_CASE_DEPTH:
        yield "CASE is nested too deeply"
    if isinstance(node, exp.Collate) and isinstance(node.this.unnest(), exp.Collate):
        yield "an expression takes one COLLATE"
    if isinstance(node, exp.Group) and not all(
        key.find(exp.Column) for key in node.expressions
    ):
        yield "each key of GROUP BY needs a column"
    if isinstance(node, exp.AggFunc) and any(
        arg.find(exp.Select, exp.AggFunc) for arg in node.iter_expressions()
    ):
        yield "an aggregate may hold no subquery or aggregate"
    if (
        isinstance(node, exp.Window)
        and isinstance(node.this, (exp.RowNumber, exp.Rank))
        and not node.args.get("order")
    ):
        yield "a ranking needs an order"
    if (
        isinstance(node, exp.Select)
        and node.parent
        and node.args.get("order")
        and not node.args.get("limit")
    ):
        yield "an inner ORDER BY needs TOP"
    if isinstance(node, exp.Order) and len(
        {key.this for key in node.expressions}
    ) < len(node.expressions):
        yield "ORDER BY names a column twice"
    if (
        isinstance(node, exp.CTE)
        or isinstance(node, exp.Subquery)
        and isinstance(node.parent, (exp.From, exp.Join))
    ):
        names = [
            column.output_name if isinstance(column, NAMED) else ""
            for column in node.this.selects
        ]
        if not node.alias or "" in names or len(set(names)) < len(names):
            yield "a derived table and each of its columns need a name of their own"


def bigquery_faults(node: exp.Expr) -> Iterator[str]:
    if isinstance(node, (exp.Alias, exp.TableAlias)) and not re.fullmatch(
        r"[a-z]\w*", node.alias or node.name
    ):
        yield "an alias must be plain"
    if isinstance(node, exp.Select):
        tables = {
            source.alias_or_name for source in node.find_all(exp.Table, exp.Subquery)
        }
        if tables & {column.alias for column in node.selects if column.alias}:
            yield "a column's alias hides a table's"
        own = {column.table for column in node.find_all(exp.Column)} - {""}
        if own - tables and (
            node.find_ancestor(exp.Or, exp.Case)
            or isinstance(node.parent_select, exp.Exists)
        ):
            yield "a correlated subquery must be one that can become a join"
    if isinstance(node, exp.Join) and node.side and not node.args["on"].find(exp.EQ):
        yield "an outer join needs an equality"


def call(name: str, *args: exp.Expr) -> exp.Expr:
    return exp.Anonymous(this=name, expressions=list(args))


def is_typed(node: exp.Expr) -> bool:
    """DuckDB chooses a macro by its argument's type, which fails for aggregates and in correlated subqueries."""
    return not node.find(exp.AggFunc, exp.Exists) and not node.find_ancestor(exp.Exists)


def wrap(macro: str, nodes: list[exp.Expr]) -> None:
    for node in nodes:
        if not isinstance(node, exp.Literal) and is_typed(node):
            node.replace(call(macro, node.copy()))


def as_tsql(node: exp.Expr) -> None:
    if isinstance(node, exp.Add) and node.expression.name == "NCHAR":
        node.replace(
            exp.DPipe(
                this=node.this, expression=call("chr", *node.expression.expressions)
            )
        )
    elif isinstance(node, exp.Add) and is_typed(node):
        node.replace(call("plus", node.this, node.expression))
    elif isinstance(node, exp.Div):
        node.replace(call("quotient", node.this, node.expression))
    elif isinstance(node, exp.Length):
        node.replace(call("length", call("padded", node.this)))
    elif isinstance(node, exp.Avg):
        wrap("fractional", [node.this])
    elif isinstance(node, exp.Round) and node.args.get("truncate"):
        node.replace(call("trunc", node.this))
    elif isinstance(node, exp.Collate):
        node.set("expression", exp.var("C"))
    elif isinstance(node, exp.DataType) and node.is_type("float"):
        node.replace(exp.DataType.build("double"))
    elif isinstance(node, COMPARISONS):
        wrap("padded", [node.this, node.expression])
    elif isinstance(node, exp.In):
        wrap(
            "padded",
            [
                node.this,
                *node.expressions,
                *(node.args["query"].selects if node.args.get("query") else []),
            ],
        )
    elif isinstance(node, exp.Window):
        wrap("padded", list(node.args.get("partition_by") or []))
    elif isinstance(node, exp.Distinct):
        wrap("padded", list(node.expressions))
    elif isinstance(node, exp.Select) and node.args.get("distinct"):
        node.distinct(
            *(call("padded", column.unalias().copy()) for column in node.selects),
            copy=False,
        )
    elif isinstance(node, exp.Select) and node.args.get("group"):
        wrap(
            "first",
            [
                column.this
                for column in node.selects
                if isinstance(column.this, exp.Column)
            ],
        )
        wrap("padded", list(node.args["group"].expressions))


def as_bigquery(node: exp.Expr) -> None:
    if isinstance(node, exp.Window):
        wrap("no_float", list(node.args.get("partition_by") or []))
    elif isinstance(node, exp.JSONFormat):
        node.replace(
            call(
                "coalesce",
                exp.cast(call("to_json", node.this), "varchar"),
                exp.Literal.string("null"),
            )
        )
    elif isinstance(node, exp.Like):
        node.replace(exp.Escape(this=node.copy(), expression=exp.Literal.string("\\")))


def translate(sql: str, args: list[str], dialect: str) -> str:
    if dialect == "bigquery":
        marks = iter(range(1, len(args) + 1))
        numbered = re.sub(
            QUOTED[dialect] + r"|(\?)",
            lambda m: f"@p{next(marks)}" if m[1] else m[0],
            sql,
        )
    else:
        numbered = sql
    tree = sqlglot.parse_one(
        numbered, read=dialect, error_level=sqlglot.ErrorLevel.RAISE
    )
    faults_of, adapt = (
        (tsql_faults, as_tsql) if dialect == "tsql" else (bigquery_faults, as_bigquery)
    )
    faults = {
        *word_faults(sql, dialect),
        *(fault for node in tree.walk() for fault in faults_of(node)),
    }
    if faults:
        raise ValueError("; ".join(sorted(faults)))
    for parameter in list(tree.find_all(exp.Parameter)):
        parameter.replace(
            exp.cast(exp.Literal.string(args[int(parameter.name[1:]) - 1]), "varchar")
        )
    for node in reversed(list(tree.dfs())):
        adapt(node)
    return tree.sql("duckdb", unsupported_level=sqlglot.ErrorLevel.RAISE)


def main() -> None:
    sys.setrecursionlimit(10_000)
    for line in sys.stdin:
        statement = json.loads(line)
        try:
            reply = {
                "SQL": translate(statement["SQL"], statement["Args"] or [], sys.argv[1])
            }
        except (ValueError, sqlglot.errors.SqlglotError) as error:
            reply = {"Error": str(error)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
