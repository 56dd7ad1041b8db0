package dev.narrows.spark.reference;

import java.util.List;

/** An operator that is offloaded, by the name of its switch, and a query that has it. */
record OperatorExample(String name, String covers, String query) {
  /** The queries read a Parquet table, {@code numbers}. */
  static final List<OperatorExample> ALL =
      List.of(
          new OperatorExample(
              "aggregate",
              "`GROUP BY`, `DISTINCT` and aggregate functions",
              "SELECT sum(id) FROM numbers"),
          new OperatorExample(
              "coalesce",
              "`coalesce(n)` below an offloaded operator",
              "SELECT sum(id) FROM (SELECT /*+ COALESCE(1) */ id FROM numbers)"),
          new OperatorExample(
              "expand",
              "Grouping sets, `ROLLUP`, `CUBE` and several `DISTINCT` aggregates",
              "SELECT id, count(*) FROM numbers GROUP BY ROLLUP (id)"),
          new OperatorExample(
              "filter", "`WHERE` and `HAVING`", "SELECT sum(id) FROM numbers WHERE id > 2"),
          new OperatorExample(
              "generate",
              "Generator functions and `LATERAL VIEW`",
              "SELECT explode(array(id, 1)) FROM numbers"),
          new OperatorExample(
              "join",
              "Joins, and the subqueries that Spark turns into joins",
              "SELECT count(*) FROM numbers JOIN numbers other USING (id)"),
          new OperatorExample(
              "limit", "`LIMIT` and `OFFSET`", "SELECT id FROM numbers ORDER BY id LIMIT 2"),
          new OperatorExample(
              "localrelation",
              "`VALUES`, local data, and `SELECT` without `FROM`",
              "SELECT sum(id) FROM VALUES (1), (2) AS pair(id)"),
          new OperatorExample(
              "project", "The expressions of `SELECT`", "SELECT id + 1 FROM numbers ORDER BY 1"),
          new OperatorExample("range", "`range(...)`", "SELECT sum(id) FROM range(5)"),
          new OperatorExample(
              "repartition",
              "`repartition(...)` below an offloaded operator",
              "SELECT sum(id) FROM (SELECT /*+ REPARTITION(3) */ id FROM numbers)"),
          new OperatorExample("scan", "Parquet files and tables", "SELECT sum(id) FROM numbers"),
          new OperatorExample("sort", "`ORDER BY`", "SELECT id FROM numbers ORDER BY id"),
          new OperatorExample(
              "subquery",
              "Scalar subqueries",
              "SELECT sum(id) FROM numbers WHERE id < (SELECT max(id) FROM numbers)"),
          new OperatorExample(
              "union",
              "`UNION ALL`",
              "SELECT sum(id) FROM (SELECT id FROM numbers UNION ALL SELECT id FROM numbers)"),
          new OperatorExample(
              "window", "Functions with `OVER`", "SELECT rank() OVER (ORDER BY id) FROM numbers"),
          new OperatorExample(
              "windowgrouplimit",
              "The first rows of each window partition",
              "SELECT * FROM (SELECT rank() OVER (PARTITION BY id % 2 ORDER BY id) AS place"
                  + " FROM numbers) WHERE place = 1"));
}
