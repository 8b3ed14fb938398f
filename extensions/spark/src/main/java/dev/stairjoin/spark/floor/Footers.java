package dev.stairjoin.spark.floor;

import static dev.stairjoin.spark.interop.Scala.list;

import dev.stairjoin.spark.interop.Scala;
import java.io.IOException;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.paths.SparkPath;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.parquet.ParquetFileFormat;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.parquet.ParquetTable;
import org.apache.spark.util.SerializableConfiguration;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Map;

/**
 * What Parquet's footers say of one column.
 *
 * @param groups the row groups that have a value other than NULL
 */
record Footers(List<Group> groups, long nulls) implements Serializable {
  static final Footers NONE = new Footers(List.of(), 0);

  /**
   * These writers count NaN as the greatest value, so a row group with finite bounds has none.
   * Others leave NaN out of the bounds.
   */
  private static final Pattern SHOWS_NAN = Pattern.compile("parquet-mr version 1\\.1[0-7]\\..*");

  private static final int FILES_PER_TASK = 64;

  /**
   * The values other than NULL of a row group. Its bounds are NaN if they are not to be trusted.
   */
  record Group(long values, double min, double max) implements Serializable {
    boolean isKnown() {
      return Double.isFinite(min) && Double.isFinite(max);
    }
  }

  /** Whether there are values, and every group's bounds can be trusted. */
  boolean areKnown() {
    return !groups.isEmpty() && groups.stream().allMatch(Group::isKnown);
  }

  /** How many values the table has, before any filter of the query. */
  long values() {
    return groups.stream().mapToLong(Group::values).sum();
  }

  /** The greatest of the values, once they are multiplied by a sign. */
  double reach(int sign) {
    return groups.stream().mapToDouble(g -> sign > 0 ? g.max() : -g.min()).max().orElseThrow();
  }

  /** The footers behind a column of some rows, or none if it is not stored in one table. */
  static Footers of(LogicalPlan rows, Attribute column, Scans scans) {
    List<LogicalPlan> leaves = list(rows.collectLeaves());
    Map<String, String> options = parquetOptions(leaves.get(0));
    // A query may spell the column in another letter case.
    Attribute stored = leaves.get(0).output().find(column::semanticEquals).getOrElse(() -> null);
    if (options == null
        || leaves.size() > 1
        || stored == null
        || stored.metadata().contains("parquet.field.id")) {
      return NONE;
    }
    SparkSession session = scans.session();
    SerializableConfiguration conf =
        new SerializableConfiguration(session.sessionState().newHadoopConfWithOptions(options));
    String name = stored.name();
    List<String> files = scans.files(rows);
    List<Footers> all =
        JavaSparkContext.fromSparkContext(session.sparkContext())
            .parallelize(files, 1 + files.size() / FILES_PER_TASK)
            .map(file -> Utils.serialize(read(file, name, conf.value())))
            .collect()
            .stream()
            .map(bytes -> Utils.<Footers>deserialize(bytes, Footers.class.getClassLoader()))
            .toList();
    return new Footers(
        all.stream().flatMap(file -> file.groups.stream()).toList(),
        all.stream().mapToLong(Footers::nulls).sum());
  }

  /** A subclass of the format, as table formats have, may store a column under another name. */
  private static @Nullable Map<String, String> parquetOptions(LogicalPlan leaf) {
    if (leaf instanceof LogicalRelation v1 && v1.relation() instanceof HadoopFsRelation files) {
      return files.fileFormat().getClass() == ParquetFileFormat.class ? files.options() : null;
    }
    return leaf instanceof DataSourceV2Relation v2 && v2.table() instanceof ParquetTable
        ? Scala.map(v2.options().asCaseSensitiveMap())
        : null;
  }

  private static Footers read(String file, String name, Configuration conf) throws IOException {
    Path path = SparkPath.fromUrlString(file).toPath();
    ParquetMetadata footer;
    try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromPath(path, conf))) {
      footer = reader.getFooter();
    }
    boolean showsNan =
        SHOWS_NAN.matcher(String.valueOf(footer.getFileMetaData().getCreatedBy())).matches();
    List<Group> groups = new ArrayList<>();
    long nulls = 0;
    for (BlockMetaData block : footer.getBlocks()) {
      Statistics<?> stats =
          block.getColumns().stream()
              .filter(chunk -> chunk.getPath().toList().equals(List.of(name)))
              .map(ColumnChunkMetaData::getStatistics)
              .filter(Statistics::isNumNullsSet)
              .findAny()
              .orElse(null);
      long values = block.getRowCount() - (stats == null ? 0 : stats.getNumNulls());
      nulls += block.getRowCount() - values;
      if (stats != null && stats.hasNonNullValue()) {
        double min = number(stats, stats.genericGetMin(), showsNan);
        groups.add(new Group(values, min, number(stats, stats.genericGetMax(), showsNan)));
      } else if (values > 0) {
        groups.add(new Group(values, Double.NaN, Double.NaN));
      }
    }
    return new Footers(groups, nulls);
  }

  private static double number(Statistics<?> stats, Object bound, boolean showsNan) {
    LogicalTypeAnnotation meaning = stats.type().getLogicalTypeAnnotation();
    if (meaning instanceof IntLogicalTypeAnnotation whole && !whole.isSigned()) {
      return Double.NaN;
    }
    if (meaning instanceof DecimalLogicalTypeAnnotation decimal) {
      BigInteger unscaled =
          bound instanceof Binary bytes
              ? new BigInteger(bytes.getBytes())
              : BigInteger.valueOf(((Number) bound).longValue());
      return new BigDecimal(unscaled, decimal.getScale()).doubleValue();
    }
    boolean integral = bound instanceof Integer || bound instanceof Long;
    return bound instanceof Number number && (integral || showsNan)
        ? number.doubleValue()
        : Double.NaN;
  }
}
