"""An ordinary Spark job, which knows nothing of Narrows. The argument is a folder of TPC-H tables.

spark-submit --jars narrows-spark-4.1.jar --conf spark.plugins=dev.narrows.spark.NarrowsPlugin spark_example.py DIR
"""

import sys

from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
nation = spark.read.parquet(f"{sys.argv[1]}/nation.parquet")
region = spark.read.parquet(f"{sys.argv[1]}/region.parquet")

nations = nation.join(region, nation.n_regionkey == region.r_regionkey).groupBy("r_name").count().orderBy("r_name")
for row in nations.collect():
    print(row["r_name"], row["count"])

# The plan shows which part Narrows ran.
nations.explain()
