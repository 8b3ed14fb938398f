package dev.stairjoin.jdbc.dialect;

import org.jspecify.annotations.Nullable;

/**
 * The running state of a variance or covariance, by Welford's method. Calcite subtracts the square
 * of a sum from a sum of squares, which leaves no digits when values are large and close together,
 * as times and ids are. The nested classes are aggregate functions, which generated code calls.
 */
public final class Moments {
  private long count;
  private double meanX;
  private double meanY;
  private double products;

  private Moments add(Number x, Number y) {
    count++;
    double deviation = x.doubleValue() - meanX;
    meanX += deviation / (double) count;
    meanY += (y.doubleValue() - meanY) / (double) count;
    products += deviation * (y.doubleValue() - meanY);
    return this;
  }

  private @Nullable Double ofPopulation() {
    return count == 0 ? null : products / (double) count;
  }

  private @Nullable Double ofSample() {
    return count < 2 ? null : products / (double) (count - 1);
  }

  private static @Nullable Double root(@Nullable Double variance) {
    return variance == null ? null : Math.sqrt(variance);
  }

  /** A function of one column. */
  public static class Single {
    public Moments init() {
      return new Moments();
    }

    public Moments add(Moments state, Number x) {
      return state.add(x, x);
    }
  }

  /** A function of the rows in which neither of two columns is NULL. */
  public static class Pair {
    public Moments init() {
      return new Moments();
    }

    public Moments add(Moments state, Number y, Number x) {
      return state.add(x, y);
    }
  }

  /** VAR_POP. */
  public static final class VarPop extends Single {
    public @Nullable Double result(Moments state) {
      return state.ofPopulation();
    }
  }

  /** VAR_SAMP, also called VARIANCE. */
  public static final class VarSamp extends Single {
    public @Nullable Double result(Moments state) {
      return state.ofSample();
    }
  }

  /** STDDEV_POP. */
  public static final class StddevPop extends Single {
    public @Nullable Double result(Moments state) {
      return root(state.ofPopulation());
    }
  }

  /** STDDEV_SAMP, also called STDDEV. */
  public static final class StddevSamp extends Single {
    public @Nullable Double result(Moments state) {
      return root(state.ofSample());
    }
  }

  /** COVAR_POP. */
  public static final class CovarPop extends Pair {
    public @Nullable Double result(Moments state) {
      return state.ofPopulation();
    }
  }

  /** COVAR_SAMP. */
  public static final class CovarSamp extends Pair {
    public @Nullable Double result(Moments state) {
      return state.ofSample();
    }
  }

  /** REGR_SXX, the squared deviations of the second argument. */
  public static final class RegrSxx extends Pair {
    @Override
    public Moments add(Moments state, Number y, Number x) {
      return state.add(x, x);
    }

    public Double result(Moments state) {
      return state.products;
    }
  }

  /** REGR_SYY, those of the first. */
  public static final class RegrSyy extends Pair {
    @Override
    public Moments add(Moments state, Number y, Number x) {
      return state.add(y, y);
    }

    public Double result(Moments state) {
      return state.products;
    }
  }
}
