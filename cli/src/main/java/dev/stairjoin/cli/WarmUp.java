package dev.stairjoin.cli;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.stairjoin.jdbc.dialect.Dialect;
import dev.stairjoin.rules.Planner;
import java.util.Calendar;
import java.util.Locale;
import java.util.TimeZone;
import java.util.UUID;
import org.apache.calcite.avatica.Meta;

/**
 * Spreads the class initialization of a new process, most of a short run, over two cores.
 *
 * <p>Calcite's static initializers form cycles, on which two threads could deadlock. So one thread
 * initializes Calcite, and the other keeps to other libraries until {@link #finish} has returned.
 */
final class WarmUp {
  private final Thread calcite = new Thread(WarmUp::initializeCalcite, "stairjoin-warm-up");

  private WarmUp() {}

  static WarmUp start() {
    WarmUp warmUp = new WarmUp();
    warmUp.calcite.setDaemon(true);
    warmUp.calcite.start();
    return warmUp;
  }

  /** Initializes what Avatica needs, then waits for Calcite. */
  @SuppressWarnings({"CheckReturnValue", "ReturnValueIgnored"})
  void finish() {
    new Meta.StatementHandle(UUID.randomUUID().toString(), 0, null);
    Calendar.getInstance(TimeZone.getDefault(), Locale.ROOT);
    Uninterruptibles.joinUninterruptibly(calcite);
  }

  private static void initializeCalcite() {
    Dialect.operators();
    Planner.newCluster(Dialect.newTypeFactory()).getMetadataQuery();
  }
}
