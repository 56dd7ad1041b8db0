package dev.narrows.benchmarks;

/** An engine, and the way in which it is given the data. Runs follow this order. */
enum Contender {
  DUCKDB_FILES("duckdb-files", "DuckDB on files"),
  DUCKDB_TABLES("duckdb-tables", "DuckDB on loaded tables"),
  SPARK("spark", "Spark"),
  COMET_MERGE_JOINS("comet-merge", "Comet, merge joins"),
  COMET_HASH_JOINS("comet-hash", "Comet, hash joins"),
  SPARK_CACHED("spark-cached", "Spark with Narrows, cache on"),
  SPARK_UNCACHED("spark-uncached", "Spark with Narrows, cache off"),
  SPARK_STAGES("spark-stages", "Spark with Narrows, stages"),
  NARROWS_CACHED("cached", "Narrows, cache on"),
  NARROWS_UNCACHED("uncached", "Narrows, cache off"),
  NARROWS_SERVER("server", "Narrows, running server (cache as it was started)");

  private final String optionName;
  private final String title;

  Contender(String optionName, String title) {
    this.optionName = optionName;
    this.title = title;
  }

  String title() {
    return title;
  }

  boolean isPeer() {
    return switch (this) {
      case DUCKDB_FILES, DUCKDB_TABLES, SPARK, COMET_MERGE_JOINS, COMET_HASH_JOINS -> true;
      default -> false;
    };
  }

  /** Whether its answers are taken to be right. */
  boolean isReference() {
    return this == DUCKDB_FILES || this == DUCKDB_TABLES || this == SPARK;
  }

  boolean isInSpark() {
    return switch (this) {
      case SPARK, COMET_MERGE_JOINS, COMET_HASH_JOINS, SPARK_CACHED, SPARK_UNCACHED, SPARK_STAGES ->
          true;
      default -> false;
    };
  }

  /** The name on the command line. */
  @Override
  public String toString() {
    return optionName;
  }
}
