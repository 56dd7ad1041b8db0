"""Runs a Python UDF and a pandas UDF between a join and an aggregate, with Narrows on and off."""

import pandas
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


def run(tax, enabled):
    spark.conf.set("spark.narrows.enabled", enabled)
    query = (
        spark.read.parquet("sales")
        .join(spark.read.parquet("shops"), "shop")
        .withColumn("tax", tax("price"))
        .groupBy("town")
        .agg(sql.sum("tax"), sql.count("tax"))
        .orderBy("town")
    )
    return query.collect(), query._jdf.queryExecution().executedPlan().toString()


taxes = [python_tax, pandas_tax]
for tax in taxes:
    expected, plan = run(tax, enabled=False)
    assert len(expected) == 7 and "Narrows" not in plan, plan
    rows, plan = run(tax, enabled=True)
    assert rows == expected, (rows, expected)
    above, below = plan.split("EvalPython", 1)
    assert "NarrowsAggregate" in above and "NarrowsJoin" in below, plan
print("checked", len(taxes), "queries")
spark.stop()
