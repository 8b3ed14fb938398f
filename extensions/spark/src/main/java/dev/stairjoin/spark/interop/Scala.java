package dev.stairjoin.spark.interop;

import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.InternalRow;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** Conversions between Java's types and Scala's. */
public final class Scala {
  public static final ClassTag<InternalRow> ROW = tag(InternalRow.class);

  private Scala() {}

  public static <T> List<T> list(scala.collection.Iterable<? extends T> items) {
    return List.copyOf(CollectionConverters.asJavaCollection(items));
  }

  public static <T> Seq<T> seq(List<? extends T> items) {
    return CollectionConverters.asScala(List.<T>copyOf(items)).toList();
  }

  public static <K, V> scala.collection.immutable.Map<K, V> map(Map<K, V> entries) {
    return scala.collection.immutable.Map.from(CollectionConverters.asScala(entries));
  }

  public static <T> ClassTag<T> tag(Class<T> type) {
    return ClassTag.apply(type);
  }
}
