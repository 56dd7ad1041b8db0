package dev.narrows.spark.translator.aggregate;

import dev.narrows.spark.translator.expression.Term;

/** The values of a group, of which a percentile or the mode asks for some. */
interface Ranked {
  /** The choice is one of those of {@code spark_value_at}. */
  Term at(String choice, double fraction, boolean descending);

  /** Of the most frequent values, the first in that direction. */
  Term mostFrequent(boolean descending);

  Term count();

  /** The result, unless it is a zero whose sign Spark would take from the order of a hash table. */
  Term ofKnownSign(Term result);
}
