package dev.narrows.spark.translator.version;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import scala.collection.JavaConverters;

/** Scala 2.12's conversions, under the names that 2.13 gives them. */
public final class CollectionConverters {
  private CollectionConverters() {}

  public static <T> java.util.Iterator<T> asJava(scala.collection.Iterator<T> values) {
    return JavaConverters.asJavaIterator(values);
  }

  public static <T> List<T> asJava(scala.collection.Seq<T> values) {
    return JavaConverters.seqAsJavaList(values);
  }

  public static <K, V> Map<K, V> asJava(scala.collection.Map<K, V> values) {
    return JavaConverters.mapAsJavaMap(values);
  }

  public static <T> Collection<T> asJavaCollection(scala.collection.Iterable<T> values) {
    return JavaConverters.asJavaCollection(values);
  }

  public static <T> scala.collection.Iterator<T> asScala(java.util.Iterator<T> values) {
    return JavaConverters.asScalaIterator(values);
  }

  public static <T> scala.collection.mutable.Buffer<T> asScala(List<T> values) {
    return JavaConverters.asScalaBuffer(values);
  }
}
