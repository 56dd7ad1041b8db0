"""Pandas UDFs between two offloaded plans, whose other columns pass by as whole batches."""

from typing import Iterator

import pandas
from pyspark.errors import PythonException
from pyspark.sql import Window
from pyspark.sql import functions as sql

COLUMNS = [
    "id",
    "id % 3 = 0 AS flag",
    "nullif(id % 11, 0) AS amount",
    "repeat('é', int(id % 5)) AS text",
    "cast(id / 7 AS decimal(30, 4)) AS wide",
    "date'2020-01-01' + int(id % 900) AS day",
    "if(id % 4 = 0, NULL, array(named_struct('name', string(id), 'parts', array(id, NULL)))) AS list",
    "map(string(id % 2), id) AS pairs",
]


def same(values: pandas.Series) -> pandas.Series:
    return values


def difference(left: pandas.Series, right: pandas.Series) -> pandas.Series:
    return left - right


def after_all(batches: Iterator[pandas.Series]) -> Iterator[pandas.Series]:
    yield from list(batches)


def without_last(batches: Iterator[pandas.Series]) -> Iterator[pandas.Series]:
    yield from list(batches)[:-1]


def failing(values: pandas.Series) -> pandas.Series:
    raise ValueError("no such tax")


def results():
    """Lists of columns. Those from the string on are left to Spark's own operator."""
    minus = sql.pandas_udf(difference, "long")
    length = sql.udf(lambda text: len(text) or None, "int", useArrow=True)
    return [
        ["*", minus("id", "amount"), minus("amount", "id"), minus("id", sql.lit(1))],
        [
            "id",
            sql.pandas_udf(same, "boolean")("flag"),
            sql.pandas_udf(same, "decimal(30, 4)")("wide"),
            sql.pandas_udf(same, "date")("day"),
            sql.pandas_udf(same, "double")(sql.col("amount") / 3),
        ],
        ["pairs", "id", length("text").alias("length")],
        ["*", sql.pandas_udf(after_all, "long")("amount")],
        ["*", minus(minus("id", "amount"), "amount")],
        ["id", sql.pandas_udf(same, "string")("text")],
        ["id", minus(right="id", left="amount"), sql.pandas_udf(same, "long")(minus("id", "id"))],
    ]


def check(spark):
    """Returns the number of queries that agreed with Spark."""
    spark.range(30_000).selectExpr(*COLUMNS).write.parquet("things")
    spark.conf.set("spark.narrows.rerun", False)
    scanned = spark.read.parquet("things")
    ranked = scanned.withColumn("rank", sql.rank().over(Window.partitionBy("day").orderBy("id")))
    ranked = ranked.where("rank < 30")
    flat = scanned.drop("list", "pairs")
    minus = sql.pandas_udf(difference, "long")

    queries = [ranked.select(*columns) for columns in results()]
    queries.append(ranked.where("rank + id < 0").select("id", minus("id", "rank")))
    queries.append(flat.select("*", minus("id", "amount")))
    for query in queries:
        assert_agrees(spark, query)

    for function, message in [(failing, "no such tax"), (without_last, "RESULT_ROWS_MISMATCH")]:
        assert_fails(spark, ranked.select("id", sql.pandas_udf(function, "long")("id")), message)

    # Narrows refuses this string, so the UDF gets the batches of Spark's rerun.
    spark.conf.set("spark.narrows.rerun", True)
    invalid = scanned.groupBy("id").agg(sql.max(sql.expr("string(unhex(hex(id)))")).alias("raw"))
    assert_agrees(spark, invalid.select("id", minus("id", sql.octet_length("raw"))))
    return len(queries) + 3


def assert_agrees(spark, query):
    spark.conf.set("spark.narrows.enabled", False)
    expected = query.orderBy("id").collect()
    spark.conf.set("spark.narrows.enabled", True)
    ordered = query.orderBy("id")
    rows = ordered.collect()
    plan = ordered._jdf.queryExecution().executedPlan().toString()
    assert rows == expected, plan
    above, below = plan.split("ArrowEvalPython", 1)
    assert "NarrowsSort" in above and "NarrowsScan" in below, plan


def assert_fails(spark, query, message):
    spark.sparkContext.setLogLevel("OFF")
    for enabled in [False, True]:
        spark.conf.set("spark.narrows.enabled", enabled)
        try:
            query.orderBy("id").collect()
        except PythonException as error:
            assert message in str(error), error
        else:
            raise AssertionError(f"No error, with Narrows enabled: {enabled}")
    spark.sparkContext.setLogLevel("WARN")
