package org.apache.spark.sql.execution.exchange;

import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * Stands in for Spark's class while the connector is compiled, and is left out of its jar. The real
 * one has a raw return type, for which javac refuses every subclass.
 */
public abstract class Exchange extends SparkPlan {
  protected Exchange() {}

  @Override
  public Seq<Attribute> output() {
    throw new AssertionError();
  }

  @Override
  public final Seq<SparkPlan> children() {
    throw new AssertionError();
  }

  @Override
  public final SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    throw new AssertionError();
  }
}
