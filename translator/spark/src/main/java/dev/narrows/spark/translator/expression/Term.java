package dev.narrows.spark.translator.expression;

import org.apache.spark.sql.types.DataType;

/** A translated expression, with its type in Spark. */
public record Term(io.substrait.proto.Expression proto, DataType type) {
  /** The same values, under another of Spark's types that Substrait spells in the same way. */
  public Term as(DataType other) {
    return new Term(proto, other);
  }
}
