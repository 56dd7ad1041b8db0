package dev.narrows.spark.translator.expression;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import scala.Option;
import scala.collection.immutable.HashMap;
import scala.collection.immutable.HashMap$;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Scala's collections as Java's, and back. */
public final class Scala {
  private Scala() {}

  public static <T> List<T> list(scala.collection.Iterable<? extends T> values) {
    return new ArrayList<>(CollectionConverters.asJavaCollection(values));
  }

  public static <T> Seq<T> seq(Collection<? extends T> values) {
    return CollectionConverters.asScala(new ArrayList<T>(values)).toList();
  }

  public static <K, V> scala.collection.immutable.Map<K, V> map(Map<K, V> values) {
    HashMap<K, V> all = HashMap$.MODULE$.empty();
    for (Map.Entry<K, V> entry : values.entrySet()) {
      all = all.updated(entry.getKey(), entry.getValue());
    }
    return all;
  }

  public static <T> Optional<T> optional(Option<T> value) {
    return value.isDefined() ? Optional.of(value.get()) : Optional.empty();
  }
}
