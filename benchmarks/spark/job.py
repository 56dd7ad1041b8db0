"""A join, a window, a pandas UDF, an aggregate and a partitioned write, on TPC-H's tables.

Arguments: the folder of the tables, the folder to write, and the number of passes.
"""

import sys
import time

import numpy
import pandas
from pyspark.sql import SparkSession, Window
from pyspark.sql import functions as sql

tables, output, passes = sys.argv[1], sys.argv[2], int(sys.argv[3])
spark = SparkSession.builder.getOrCreate()


@sql.pandas_udf("long")
def loyalty_points(spent: pandas.Series, purchase: pandas.Series) -> pandas.Series:
    return (numpy.log1p(spent) * 100 / numpy.sqrt(purchase)).astype("int64")


def table(name):
    return spark.read.parquet(f"{tables}/{name}.parquet")


def points_by_month():
    purchases = (
        table("lineitem")
        .join(table("orders"), sql.col("l_orderkey") == sql.col("o_orderkey"))
        .join(table("customer"), sql.col("o_custkey") == sql.col("c_custkey"))
        .withColumn("revenue", sql.col("l_extendedprice") * (1 - sql.col("l_discount")))
    )
    history = (
        Window.partitionBy("c_custkey")
        .orderBy("o_orderdate", "l_orderkey", "l_linenumber")
        .rowsBetween(Window.unboundedPreceding, Window.currentRow)
    )
    return (
        purchases.withColumn("spent", sql.sum("revenue").over(history).cast("double"))
        .withColumn("purchase", sql.row_number().over(history))
        .withColumn("points", loyalty_points("spent", "purchase"))
        .groupBy(
            sql.year("o_orderdate").alias("year"),
            sql.month("o_orderdate").alias("month"),
            "c_nationkey",
            "c_mktsegment",
        )
        .agg(
            sql.count("*").alias("purchases"),
            sql.sum("revenue").alias("revenue"),
            sql.sum("points").alias("points"),
        )
    )


for _ in range(passes):
    start = time.perf_counter()
    points_by_month().write.mode("overwrite").partitionBy("year").parquet(output)
    print("seconds", time.perf_counter() - start, flush=True)
points_by_month().explain()
spark.stop()
