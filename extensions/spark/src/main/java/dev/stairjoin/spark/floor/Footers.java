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
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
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

/** Reads what Parquet's footers say of one column. */
final class Footers {
  /**
   * These writers count NaN as the greatest value, so a row group with finite bounds has none.
   * Others leave NaN out of the bounds.
   */
  private static final Pattern SHOWS_NAN = Pattern.compile("parquet-mr version 1\\.1[0-7]\\..*");

  private static final int FILES_PER_TASK = 64;

  private Footers() {}

  /**
   * The values other than NULL of a row group. Its bounds are NaN if they are not to be trusted.
   */
  record Group(long values, double min, double max) implements Serializable {
    boolean isKnown() {
      return Double.isFinite(min) && Double.isFinite(max);
    }
  }

  /** The row groups behind a column of some rows, or none if it is not stored in one table. */
  static List<Group> of(LogicalPlan rows, Attribute column, Scans scans) {
    List<LogicalPlan> leaves = list(rows.collectLeaves());
    Map<String, String> options = parquetOptions(leaves.get(0));
    if (options == null
        || leaves.size() > 1
        || !leaves.get(0).outputSet().contains(column)
        || column.metadata().contains("parquet.field.id")) {
      return List.of();
    }
    SparkSession session = scans.session();
    SerializableConfiguration conf =
        new SerializableConfiguration(session.sessionState().newHadoopConfWithOptions(options));
    String name = column.name();
    List<String> files = scans.files(rows);
    List<Group> groups = new ArrayList<>();
    JavaSparkContext.fromSparkContext(session.sparkContext())
        .parallelize(files, 1 + files.size() / FILES_PER_TASK)
        .map(file -> Utils.serialize(read(file, name, conf.value())))
        .collect()
        .forEach(
            bytes ->
                groups.addAll(Utils.<List<Group>>deserialize(bytes, Group.class.getClassLoader())));
    return groups;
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

  private static List<Group> read(String file, String name, Configuration conf) throws IOException {
    Path path = SparkPath.fromUrlString(file).toPath();
    ParquetMetadata footer;
    try (ParquetFileReader reader = ParquetFileReader.open(HadoopInputFile.fromPath(path, conf))) {
      footer = reader.getFooter();
    }
    boolean showsNan =
        SHOWS_NAN.matcher(String.valueOf(footer.getFileMetaData().getCreatedBy())).matches();
    List<Group> groups = new ArrayList<>();
    for (BlockMetaData block : footer.getBlocks()) {
      List<ColumnChunkMetaData> named =
          block.getColumns().stream()
              .filter(chunk -> chunk.getPath().toDotString().equalsIgnoreCase(name))
              .toList();
      Statistics<?> stats = named.size() == 1 ? named.get(0).getStatistics() : null;
      long values = block.getRowCount() - (stats == null ? 0 : Math.max(0, stats.getNumNulls()));
      if (stats != null && stats.hasNonNullValue()) {
        double min = number(stats, stats.genericGetMin(), showsNan);
        groups.add(new Group(values, min, number(stats, stats.genericGetMax(), showsNan)));
      } else if (values > 0) {
        groups.add(new Group(values, Double.NaN, Double.NaN));
      }
    }
    return groups;
  }

  private static double number(Statistics<?> stats, Object bound, boolean showsNan) {
    if (stats.type().getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation decimal) {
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
