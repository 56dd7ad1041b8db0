"""Runs a Python UDF and a pandas UDF between a join and an aggregate, with Narrows on and off."""

import itertools

import batches
import pandas
from pyspark import cloudpickle
from pyspark.sql import SparkSession
from pyspark.sql import functions as sql

spark = SparkSession.builder.getOrCreate()
spark.range(200_000).selectExpr("id", "id % 1000 AS shop", "id % 37 AS price").write.parquet("sales")
spark.range(1000).selectExpr("id AS shop", "concat('é', id % 7) AS town").write.parquet("shops")


@sql.udf("long")
def python_tax(price):
    return None if price == 0 else price * 2


@sql.pandas_udf("long")
def pandas_tax(price: pandas.Series) -> pandas.Series:
    return price * 2


def run(tax, argument, enabled):
    spark.conf.set("spark.narrows.enabled", enabled)
    query = (
        spark.read.parquet("sales")
        .join(spark.read.parquet("shops"), "shop")
        .withColumn("tax", tax(argument))
        .groupBy("town")
        .agg(sql.sum("tax"), sql.count("tax"))
        .orderBy("town")
    )
    return query.collect(), query._jdf.queryExecution().executedPlan().toString()


cases = list(itertools.product([python_tax, pandas_tax], ["price", sql.col("price") % 5]))
for tax, argument in cases:
    expected, plan = run(tax, argument, enabled=False)
    assert len(expected) == 7 and "Narrows" not in plan, plan
    rows, plan = run(tax, argument, enabled=True)
    assert rows == expected, (rows, expected)
    above, below = plan.split("EvalPython", 1)
    assert "NarrowsAggregate" in above and "NarrowsJoin" in below, plan
    assert "NarrowsProject" in above and " Project" not in above, plan
    assert "%" not in below.splitlines()[0], plan

# A string that only the UDF reads is dropped before the rows are sent.
length = sql.udf(len, "long")
expected, plan = run(length, sql.concat("town", "price"), enabled=False)
rows, plan = run(length, sql.concat("town", "price"), enabled=True)
assert rows == expected, (rows, expected)
assert " Project" in plan.split("EvalPython", 1)[0], plan

# The workers can't import a module of the tests, so its functions go to them whole.
cloudpickle.register_pickle_by_value(batches)
print("checked", len(cases) + 1 + batches.check(spark), "queries")
spark.stop()
