package dev.stairjoin.text.sql;

import com.google.common.base.Suppliers;
import dev.stairjoin.jdbc.spi.Call;
import dev.stairjoin.jdbc.spi.Host;
import dev.stairjoin.jdbc.spi.Job;
import dev.stairjoin.jdbc.spi.Run;
import dev.stairjoin.jdbc.spi.Signature;
import dev.stairjoin.jdbc.spi.TableFunction;
import dev.stairjoin.text.named.Extractors;
import dev.stairjoin.text.source.Corpora;
import dev.stairjoin.text.source.Documents;
import dev.stairjoin.text.source.Source;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** {@code EXTRACT_TEXT}: the distinct tuples that an extractor finds in a table or a folder. */
public final class ExtractText implements TableFunction {
  static final String NAME = "EXTRACT_TEXT";

  private final Extractors extractors = new Extractors();
  private final Corpora corpora = new Corpora();

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public Map<String, Object> standIns() {
    return Map.of(
        "recall", 1.0, "quality_weight", 1.0, "precision", 1.0, "strategy", Relation.ADAPTIVE);
  }

  @Override
  public Signature check(Map<String, String> arguments, Host host) {
    return Relation.of(arguments, extractors, host).signature(host.types());
  }

  @Override
  public Job start(List<Call> calls, Run run) {
    List<Extraction> extractions = new ArrayList<>();
    Map<String, Supplier<Documents>> sources = new HashMap<>();
    for (Call call : calls) {
      Relation relation = Relation.of(call.arguments(), extractors, run.host());
      Source source = relation.source();
      Supplier<Documents> documents =
          sources.computeIfAbsent(
              source.label(), unused -> Suppliers.memoize(() -> corpora.read(source, run)));
      extractions.add(new Extraction(call, relation, documents, run));
    }
    return new TextJob(extractions);
  }
}
