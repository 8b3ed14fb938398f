package dev.stairjoin.match.compare;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.lucene.util.SloppyMath;
import org.jspecify.annotations.Nullable;

/** Compares coordinates by their distance, and by how crowded the neighbourhood is. */
final class Positions implements Gauge {
  private static final Pattern DEGREES = Pattern.compile("-?\\d+([.,]\\d+)?");

  /** Each level is this many times as far as the next, and the top one reaches 10 metres. */
  private static final double STEP = 3;

  private static final double NEAREST_METRES = 10;
  private static final double METRES_PER_DEGREE = 111_200;

  /** The side of the squares in which records are counted, about a kilometre. */
  private static final double CELL_DEGREES = 0.01;

  private final Sheet sheet;
  private final double[] latitudes;
  private final double[] longitudes;
  private final int[] crowds;

  /** Takes one field for both if its cells hold latitude and longitude. */
  Positions(Sheet sheet, int latitude, int longitude) {
    this.sheet = sheet;
    latitudes = new double[sheet.size()];
    longitudes = new double[sheet.size()];
    Multiset<Long> cells = HashMultiset.create();
    for (int row = 0; row < sheet.size(); row++) {
      String text = sheet.text(latitude, row);
      read(row, latitude == longitude ? text : text + " " + sheet.text(longitude, row));
      if (has(row) && sheet.isDistinct(row)) {
        cells.add(cell(row, CELL_DEGREES, 0));
      }
    }
    crowds = new int[sheet.size()];
    Arrays.setAll(crowds, row -> cells.count(cell(row, CELL_DEGREES, 0)));
  }

  /** Programs write 0, 0 for a place that they could not find. */
  private void read(int row, String text) {
    List<Double> degrees =
        DEGREES
            .matcher(text)
            .results()
            .map(MatchResult::group)
            .map(number -> Double.valueOf(number.replace(',', '.')))
            .toList();
    boolean valid =
        degrees.size() == 2
            && Math.abs(degrees.get(0)) <= 90
            && Math.abs(degrees.get(1)) <= 180
            && (degrees.get(0) != 0 || degrees.get(1) != 0);
    latitudes[row] = valid ? degrees.get(0) : Double.NaN;
    longitudes[row] = valid ? degrees.get(1) : Double.NaN;
  }

  private boolean has(int row) {
    return !Double.isNaN(latitudes[row]);
  }

  /** Gives the squares of three shifted grids. Two near points share at least one. */
  void cells(int row, double degrees, LongConsumer cells) {
    for (int grid = 0; grid < 3 && has(row); grid++) {
      cells.accept(3 * cell(row, degrees, grid / 3.0) + grid);
    }
  }

  private long cell(int row, double degrees, double shift) {
    return ((long) Math.floor(latitudes[row] / degrees + shift) << 24)
        + (long) Math.floor(longitudes[row] / degrees + shift);
  }

  @Override
  public @Nullable Likeness compare(int one, int other) {
    if (!has(one) || !has(other)) {
      return null;
    }
    double metres =
        Math.max(
            NEAREST_METRES,
            SloppyMath.haversinMeters(
                latitudes[one], longitudes[one], latitudes[other], longitudes[other]));
    double level = Likeness.EQUAL - Math.log(metres / NEAREST_METRES) / Math.log(STEP);
    if (level <= 0) {
      return Likeness.NONE;
    }
    // Places line streets, so a circle holds more of them than its area suggests.
    double nearness = 1.5 * Math.log(CELL_DEGREES * METRES_PER_DEGREE / (2 * metres));
    double surprise = sheet.surprise(Math.max(crowds[one], crowds[other]) + 1) + nearness;
    return new Likeness(level, Math.max(0, surprise));
  }
}
