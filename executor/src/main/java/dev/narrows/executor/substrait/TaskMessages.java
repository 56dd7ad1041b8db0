package dev.narrows.executor.substrait;

import com.google.protobuf.Any;
import dev.narrows.executor.plan.SparkFiles;
import dev.narrows.executor.type.Value;
import dev.narrows.extensions.proto.SparkScan;
import java.util.List;

/** Reads the parts of a task's request that are spelled as those of a plan are. */
public final class TaskMessages {
  private TaskMessages() {}

  public static SparkFiles files(SparkScan message) {
    return SparkReads.of(Any.pack(message));
  }

  public static List<Value> values(io.substrait.proto.Expression.Literal.Struct row) {
    return row.getFieldsList().stream().map(field -> Literals.bind(field).value()).toList();
  }
}
