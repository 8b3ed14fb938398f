package dev.stairjoin.bench.chart;

import com.google.common.xml.XmlEscapers;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A line chart of counts as SVG. Both axes are logarithmic, unless x is in percent. */
public final class Chart {
  private static final int LEFT = 96;
  private static final int RIGHT = 560;
  private static final int TOP = 48;
  private static final int BOTTOM = 340;

  /** Colours that colour-blind readers can tell apart. Dashes show lines that coincide. */
  private static final List<String> COLOURS = List.of("#0072b2", "#d55e00", "#009e73", "#cc79a7");

  private static final List<String> DASHES = List.of("none", "8 5", "2 4", "12 4 2 4");

  private final String title;
  private final String xTitle;
  private final String yTitle;
  private final Map<String, List<Point>> series = new LinkedHashMap<>();
  private final Map<String, List<Point>> predictions = new LinkedHashMap<>();
  private String legendTitle = "Confidences";
  private boolean percent;

  private record Point(double x, double y) {}

  /** Maps the ticks from {@code low} to {@code high} onto pixels: tens, or else powers of ten. */
  private record Axis(boolean linear, int low, int high, int from, int to) {
    double tick(int step) {
      return linear ? 10 * step : Math.pow(10, step);
    }

    long pixel(double value) {
      double step = linear ? value / 10 : Math.log10(value);
      return Math.round(from + (to - from) * (step - low) / (high - low));
    }
  }

  public Chart(String title, String xTitle, String yTitle) {
    this.title = title;
    this.xTitle = xTitle;
    this.yTitle = yTitle;
  }

  /** Lets x run from 0 to 100, and names the legend. */
  public Chart inPercent(String legend) {
    percent = true;
    legendTitle = legend;
    return this;
  }

  public void add(String name, long x, long y) {
    add(series, name, x, y);
  }

  /** Draws a dashed line in the colour of the series of that name, which then is solid. */
  public void addPredicted(String name, long x, long y) {
    add(predictions, name, x, y);
  }

  private static void add(Map<String, List<Point>> lines, String name, long x, long y) {
    lines
        .computeIfAbsent(name, unused -> new ArrayList<>())
        .add(new Point((double) x, (double) Math.max(1, y)));
  }

  public String svg() {
    Axis x = percent ? new Axis(true, 0, 10, LEFT, RIGHT) : axis(Point::x, LEFT, RIGHT);
    Axis y = axis(Point::y, BOTTOM, TOP);
    List<String> parts = new ArrayList<>();
    int width =
        Math.max(
            720,
            RIGHT + 58 + 7 * series.keySet().stream().mapToInt(String::length).max().orElse(0));
    parts.add(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%s' height='400' viewBox='0 0 %s 400' font-family='sans-serif' font-size='12' fill='#222'>"
            .formatted(width, width));
    parts.add("<rect width='%s' height='400' fill='#fff'/>".formatted(width));
    parts.add(text(LEFT, 26, "font-size='14' font-weight='bold'", title));
    parts.add(text((LEFT + RIGHT) / 2, 385, "text-anchor='middle'", xTitle));
    parts.add(
        text(-(TOP + BOTTOM) / 2, 20, "text-anchor='middle' transform='rotate(-90)'", yTitle));
    for (int step = x.low; step <= x.high; step++) {
      double tick = x.tick(step);
      parts.add("<path d='M%s %sV%s' stroke='#ddd'/>".formatted(x.pixel(tick), TOP, BOTTOM));
      parts.add(text(x.pixel(tick), BOTTOM + 20, "text-anchor='middle'", number(tick)));
    }
    for (int step = y.low; step <= y.high; step++) {
      double tick = y.tick(step);
      parts.add("<path d='M%s %sH%s' stroke='#ddd'/>".formatted(LEFT, y.pixel(tick), RIGHT));
      parts.add(text(LEFT - 8, y.pixel(tick) + 4, "text-anchor='end'", number(tick)));
    }
    parts.add(text(RIGHT + 20, TOP + 10, "font-weight='bold'", legendTitle));
    int index = 0;
    for (Map.Entry<String, List<Point>> line : series.entrySet()) {
      String colour = COLOURS.get(index);
      for (Point point : line.getValue()) {
        parts.add(
            "<circle cx='%s' cy='%s' r='3' fill='%s'/>"
                .formatted(x.pixel(point.x), y.pixel(point.y), colour));
      }
      int legend = TOP + 30 + 22 * index;
      String key = "M%s %sh30".formatted(RIGHT + 20, legend);
      String dashes = DASHES.get(predictions.isEmpty() ? index : 0);
      parts.add(line(path(line.getValue(), x, y) + key, colour, dashes));
      if (predictions.containsKey(line.getKey())) {
        parts.add(line(path(predictions.get(line.getKey()), x, y), colour, DASHES.get(1)));
      }
      index++;
      parts.add(text(RIGHT + 58, legend + 4, "text-anchor='start'", line.getKey()));
    }
    return String.join("\n", parts) + "\n</svg>\n";
  }

  private Axis axis(ToDoubleFunction<Point> coordinate, int from, int to) {
    DoubleSummaryStatistics values =
        Stream.concat(series.values().stream(), predictions.values().stream())
            .flatMap(List::stream)
            .mapToDouble(coordinate)
            .summaryStatistics();
    int low = (int) Math.floor(Math.log10(values.getMin()));
    int high = (int) Math.ceil(Math.log10(values.getMax()));
    return new Axis(false, low, Math.max(high, low + 1), from, to);
  }

  private static String path(List<Point> points, Axis x, Axis y) {
    return points.stream()
        .map(point -> x.pixel(point.x) + " " + y.pixel(point.y))
        .collect(Collectors.joining("L", "M", ""));
  }

  private static String line(String path, String colour, String dashes) {
    return "<path d='%s' fill='none' stroke='%s' stroke-width='2' stroke-dasharray='%s'/>"
        .formatted(path, colour, dashes);
  }

  private static String text(long x, long y, String attributes, String content) {
    return "<text x='%s' y='%s' %s>%s</text>"
        .formatted(x, y, attributes, XmlEscapers.xmlContentEscaper().escape(content));
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, "%,.0f", value);
  }
}
