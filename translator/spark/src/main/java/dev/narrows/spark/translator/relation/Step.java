package dev.narrows.spark.translator.relation;

import io.substrait.proto.Rel;
import java.util.List;

/** An operator that has been translated, and waits for its inputs. */
public interface Step {
  /** The fields of each input are its output in Spark, in order, and so are those of the result. */
  Rel over(List<Rel> inputs);
}
