package dev.narrows.spark.stages;

import com.google.common.util.concurrent.Futures;
import dev.narrows.spark.translator.expression.Types;
import java.util.concurrent.Future;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.plans.physical.BroadcastMode;
import org.apache.spark.sql.catalyst.plans.physical.IdentityBroadcastMode$;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.exchange.BroadcastExchangeExec;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.util.ThreadUtils;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Map;

/**
 * Spark's broadcast exchange, but it sends batches, and leaves it to each executor to index them.
 * An exchange of Spark's own does the work, with its threads, time-out and limits.
 */
public final class NarrowsBroadcastExec extends BroadcastExchangeExec {
  private transient @Nullable BroadcastExchangeExec sender;

  public NarrowsBroadcastExec(BroadcastMode mode, SparkPlan child) {
    super(mode, child);
  }

  public static NarrowsBroadcastExec replacing(BroadcastExchangeExec sparks, SparkPlan child) {
    NarrowsBroadcastExec exchange = new NarrowsBroadcastExec(sparks.mode(), child);
    exchange.copyTagsFrom(sparks);
    return exchange;
  }

  @Override
  public Future<Broadcast<Object>> relationFuture() {
    return Futures.lazyTransform(sender().relationFuture(), this::wrap);
  }

  @Override
  public scala.concurrent.Future<Broadcast<Object>> completionFuture() {
    return sender().completionFuture().map(this::wrap, ThreadUtils.sameThread());
  }

  @Override
  public Map<String, SQLMetric> metrics() {
    return sender().metrics();
  }

  @Override
  public String jobTag() {
    return sender().jobTag();
  }

  @Override
  public String nodeName() {
    return "NarrowsBroadcastExchange";
  }

  @Override
  public BroadcastExchangeExec withNewChildInternal(SparkPlan newChild) {
    return new NarrowsBroadcastExec(mode(), newChild);
  }

  private synchronized BroadcastExchangeExec sender() {
    if (sender == null) {
      sender =
          session()
              .withActive(
                  () ->
                      new BroadcastExchangeExec(
                          IdentityBroadcastMode$.MODULE$, BatchRowsExec.of(child())));
    }
    return sender;
  }

  @SuppressWarnings("unchecked") // That is what the sender's mode makes.
  private Broadcast<Object> wrap(Broadcast<?> batches) {
    return new BatchBroadcast((Broadcast<InternalRow[]>) batches, Types.members(schema()), mode());
  }
}
