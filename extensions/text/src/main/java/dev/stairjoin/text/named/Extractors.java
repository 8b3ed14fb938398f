package dev.stairjoin.text.named;

import com.google.common.base.Suppliers;
import dev.stairjoin.core.StairjoinException;
import dev.stairjoin.text.extract.Extractor;
import dev.stairjoin.text.extract.WordsExtractor;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * Finds extractors by name, in any letter case: {@code words}, services, then the configuration.
 */
public final class Extractors {
  private final Supplier<List<Extractor>> services = Suppliers.memoize(Extractors::loadServices);

  /**
   * The configuration is read anew each time, so an edit holds from the next statement.
   *
   * @param external whether the configuration, and so a program, may be used
   */
  public Declaration find(String name, boolean external) {
    Map<String, Supplier<Declaration>> known = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    known.put("words", () -> Declaration.quoting(new WordsExtractor()));
    if (!known.containsKey(name)) {
      for (Extractor service : services.get()) {
        known.putIfAbsent(service.name(), () -> Declaration.of(service, Set.of()));
      }
    }
    if (!known.containsKey(name) && external) {
      Configuration.read().forEach(declared -> known.putIfAbsent(declared.name(), () -> declared));
    }
    Supplier<Declaration> found = known.get(name);
    if (found == null) {
      throw new StairjoinException(
          "there is no extractor '%s', only %s. %s"
              .formatted(
                  name,
                  String.join(", ", known.keySet()),
                  external
                      ? "Programs are declared in " + Configuration.file()
                      : "Programs are not allowed, because external_access is false on this connection"));
    }
    return found.get();
  }

  private static List<Extractor> loadServices() {
    try {
      return ServiceLoader.load(Extractor.class, Extractor.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .<Extractor>map(ServiceExtractor::new)
          .toList();
    } catch (ServiceConfigurationError e) {
      throw new StairjoinException("an extractor cannot be loaded: " + e.getMessage(), e);
    }
  }
}
