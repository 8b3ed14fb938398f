package dev.stairjoin.bench.engine;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.ScannableTable;
import org.apache.calcite.schema.Statistic;
import org.apache.calcite.schema.Statistics;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** A file's rows, held in memory for stock Calcite. */
final class RowTable extends AbstractTable implements ScannableTable {
  private final List<String> names;
  private final List<SqlTypeName> types = new ArrayList<>();
  private final List<@Nullable Object[]> rows = new ArrayList<>();

  RowTable(Path file) throws IOException {
    CsvReader.CsvReaderBuilder format = CsvReader.builder();
    if (Engine.hasTabs(file)) {
      format.fieldSeparator('\t').quoteCharacter('\0');
    }
    List<CsvRecord> records;
    try (CsvReader<CsvRecord> reader = format.ofCsvRecord(file)) {
      records = reader.stream().toList();
    }
    names = records.get(0).getFields();
    List<CsvRecord> body = records.subList(1, records.size());
    body.forEach(unused -> rows.add(new Object[names.size()]));
    for (int column = 0; column < names.size(); column++) {
      if (fill(body, column, Ints::tryParse)) {
        types.add(SqlTypeName.INTEGER);
      } else if (fill(body, column, Doubles::tryParse)) {
        types.add(SqlTypeName.DOUBLE);
      } else {
        fill(body, column, text -> text);
        types.add(SqlTypeName.VARCHAR);
      }
    }
  }

  /** Returns whether the parser took every value of the column. */
  private boolean fill(
      List<CsvRecord> body, int column, Function<String, @Nullable Object> parser) {
    for (int i = 0; i < body.size(); i++) {
      Object value = parser.apply(body.get(i).getField(column));
      if (value == null) {
        return false;
      }
      rows.get(i)[column] = value;
    }
    return true;
  }

  @Override
  public RelDataType getRowType(RelDataTypeFactory factory) {
    return factory.createStructType(types.stream().map(factory::createSqlType).toList(), names);
  }

  @Override
  public Statistic getStatistic() {
    return Statistics.of(rows.size(), List.of());
  }

  @Override
  public Enumerable<@Nullable Object[]> scan(DataContext context) {
    return Linq4j.asEnumerable(rows);
  }
}
