package dev.stairjoin.jdbc.session;

import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.jdbc.attach.AttachedSchemas;
import dev.stairjoin.jdbc.cache.LiteralLifter;
import dev.stairjoin.jdbc.cache.PlanCache;
import dev.stairjoin.jdbc.cache.Shape;
import dev.stairjoin.jdbc.cache.Template;
import dev.stairjoin.jdbc.call.TableFunctions;
import dev.stairjoin.jdbc.catalog.Catalog;
import dev.stairjoin.jdbc.catalog.Entry;
import dev.stairjoin.jdbc.catalog.LoadListener;
import dev.stairjoin.jdbc.catalog.StatementSchema;
import dev.stairjoin.jdbc.dialect.Dialect;
import dev.stairjoin.rules.Settings;
import dev.stairjoin.rules.naive.Variables;
import dev.stairjoin.rules.physical.Analysis;
import dev.stairjoin.sql.StairjoinParser;
import dev.stairjoin.storage.Progress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The state of one connection. Statements compile one at a time, and may run together. */
public final class Session {
  private final Catalog catalog;
  private final JavaTypeFactory types = Dialect.newTypeFactory();
  private final PlanCache<Query> plans = new PlanCache<>();
  private final BlockingQueue<String> warnings = new LinkedBlockingQueue<>();
  private final Map<AtomicBoolean, StatementWarnings> statements =
      Collections.synchronizedMap(new WeakHashMap<>());
  private final ExternalAccess externalAccess = new ExternalAccess();
  private final TableFunctions functions = new TableFunctions();
  private volatile Settings settings;
  private volatile Progress progress = Progress.NONE;
  private volatile @Nullable Analysis analysis;

  public Session(List<String> sources, Settings settings) {
    this.catalog = new Catalog(sources, externalAccess::require);
    this.settings = settings;
  }

  public Catalog catalog() {
    return catalog;
  }

  public ExternalAccess externalAccess() {
    return externalAccess;
  }

  public void setAnalysis(Analysis analysis) {
    this.analysis = analysis;
  }

  /** Returns a context that offers the analysis, if one is set. */
  DataContext observed(DataContext context) {
    Analysis observer = analysis;
    return observer == null ? context : new Variables(context, Map.of(Analysis.VARIABLE, observer));
  }

  public void setProgress(Progress progress) {
    this.progress = progress;
  }

  /** Compiles a statement just as it is written. */
  public synchronized Command prepare(String sql, AtomicBoolean cancelFlag) {
    return new Commands(this, cancelFlag).compile(parse(sql));
  }

  /** Compiles a statement without parameters, reusing the plan of a like query if there is one. */
  public synchronized Command adHoc(String sql, AtomicBoolean cancelFlag) {
    Shape shape = Shape.of(sql);
    Command reused =
        plans.find(
            shape, (template, query) -> query.isCurrent() ? query.bind(template, shape) : null);
    if (reused != null) {
      return reused;
    }
    SqlNode statement = parse(sql);
    if (shape.hasParameters()) {
      throw new StairjoinException("A statement with a ? parameter must be a PreparedStatement");
    }
    if (!statement.isA(SqlKind.QUERY)) {
      return new Commands(this, cancelFlag).compile(statement);
    }
    Command lifted = planLifted(statement, shape, cancelFlag);
    if (lifted != null) {
      return lifted;
    }
    Query query = new Compiler(this, cancelFlag).query(parse(sql));
    plans.add(shape, Template.exactly(shape), query);
    return query.command();
  }

  /** Plans a query with parameters for its literals. Returns null if it needs them in place. */
  private @Nullable Command planLifted(SqlNode statement, Shape shape, AtomicBoolean cancelFlag) {
    Compiler compiler = new Compiler(this, cancelFlag);
    compiler.loadFiles(statement);
    LiteralLifter lifter = new LiteralLifter(shape, types);
    SqlNode lifted = lifter.lift(statement);
    if (lifter.template().parameterCount() == 0) {
      return null;
    }
    try {
      Query query = compiler.query(lifted);
      Template template = lifter.template().widen(query.freeParameters());
      plans.add(shape, template, query);
      return query.bind(template, shape);
    } catch (RuntimeException | AssertionError e) {
      // If the query is wrong, its own text gives the better error.
      return null;
    }
  }

  /** Returns the warnings of the statement that owns a cancel flag. */
  public StatementWarnings warnings(AtomicBoolean cancelFlag) {
    return statements.computeIfAbsent(cancelFlag, unused -> new StatementWarnings());
  }

  /** Returns, once, the warnings of the files loaded so far. */
  public List<String> takeWarnings() {
    List<String> taken = new ArrayList<>();
    warnings.drainTo(taken);
    return taken;
  }

  /** Returns the columns of a table or view. */
  public synchronized RelDataType rowType(Entry entry) {
    return rowType(entry, new AtomicBoolean());
  }

  synchronized RelDataType rowType(Entry entry, AtomicBoolean cancelFlag) {
    return newSchema(cancelFlag).table(entry).getRowType(types);
  }

  /** Returns a fresh view of the attached databases. */
  public AttachedSchemas attached(AtomicBoolean cancelFlag) {
    return new AttachedSchemas(catalog.databases(), cancelFlag);
  }

  /** Returns how many ad-hoc queries have run on an earlier query's plan. */
  public long reusedPlans() {
    return plans.hits();
  }

  public void close() {
    catalog.clear();
    functions.clear();
    plans.clear();
  }

  void warn(String message) {
    warnings.add(message);
  }

  JavaTypeFactory types() {
    return types;
  }

  TableFunctions functions() {
    return functions;
  }

  Progress progress() {
    return progress;
  }

  Settings settings() {
    return settings;
  }

  /** Changes a setting, whose name is in lower case. */
  public void set(String name, String value) {
    if (name.equals(ExternalAccess.NAME)) {
      externalAccess.set(value);
    } else {
      settings = settings.with(name, value);
    }
    plans.clear();
  }

  void define(Entry entry) {
    catalog.put(entry);
    plans.clear();
  }

  synchronized void defineView(
      String name, String sql, List<String> columnNames, AtomicBoolean cancelFlag) {
    define(new Compiler(this, cancelFlag).view(name, sql, columnNames));
  }

  void drop(Entry entry) {
    catalog.remove(entry);
    plans.clear();
  }

  StatementSchema newSchema(AtomicBoolean cancelFlag) {
    return new StatementSchema(
        catalog,
        types,
        cancelFlag,
        new LoadListener() {
          @Override
          public void beforeReload() {
            plans.clear();
          }

          @Override
          public void poll() {
            if (cancelFlag.get()) {
              throw new CancellationException();
            }
          }

          @Override
          public long memoryLimit() {
            return settings.memoryLimit();
          }

          @Override
          public void update(String task, long done, long total) {
            poll();
            progress.update(task, done, total);
          }

          @Override
          public void warn(String message) {
            warnings.add(message);
          }
        });
  }

  private static SqlNode parse(String sql) {
    return StairjoinParser.parse(sql, Dialect.PARSER);
  }
}
