package dev.stairjoin.cli.plot;

import dev.stairjoin.core.join.Stair;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Draws a {@link Stair} twice: on the whole cross product, where it may be a speck, and enlarged.
 */
public final class StairPlot {
  private static final int SIDE = 360;
  private static final int TOP = 56;
  private static final int LEFT = 36;
  private static final int GAP = 72;

  private StairPlot() {}

  /** Returns an SVG document, given the names of the two inputs. */
  public static String draw(Stair stair, List<String> inputs) {
    int width = LEFT + 2 * SIDE + GAP + 20;
    int height = TOP + SIDE + 72;
    Svg svg = new Svg();
    svg.add(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%1$d\" height=\"%2$d\""
            + " viewBox=\"0 0 %1$d %2$d\" font-family=\"sans-serif\" font-size=\"13\">",
        width, height);
    svg.rectangle(0, 0, width, height, "fill=\"#fff\"");

    long rows = reach(stair, Stair.Area::endRow, Stair.Cell::row);
    long columns = reach(stair, Stair.Area::endColumn, Stair.Cell::column);
    Panel whole = new Panel(svg, LEFT, TOP, SIDE, stair.rows(), stair.columns());
    Panel corner = new Panel(svg, LEFT + SIDE + GAP, TOP, SIDE, rows, columns);
    whole.frame("All pairs", inputs.get(0), inputs.get(1));
    corner.frame("The explored corner, enlarged", inputs.get(0), inputs.get(1));
    for (Panel panel : List.of(whole, corner)) {
      panel.explored(stair.explored());
      panel.stair(stair.edge());
    }
    corner.results(stair.results());
    svg.add(
        "<path d=\"M%.1f %.1fL%d %d\" stroke=\"#6b7280\" stroke-dasharray=\"3 4\"/>",
        whole.x((double) columns), whole.y((double) rows), corner.left() - 24, TOP + SIDE);
    legend(svg, stair, rows, columns);
    svg.add("</svg>");
    return svg.toString();
  }

  private static long reach(
      Stair stair, ToIntFunction<Stair.Area> ofArea, ToIntFunction<Stair.Cell> ofCell) {
    return Math.max(
        stair.explored().stream().mapToInt(ofArea).max().orElse(0),
        stair.edge().stream().mapToInt(ofCell).max().orElse(0));
  }

  private static void legend(Svg svg, Stair stair, long rows, long columns) {
    int second = LEFT + SIDE + GAP;
    int line = TOP + SIDE + 28;
    long steps = stair.explored().size();
    long unread = stair.rows() - rows + stair.columns() - columns;
    double share = 100.0 * unread / Math.max(1, stair.rows() + stair.columns());
    key(svg, LEFT, line, Panel.UNREAD, "Not explored: " + digits(share, 4) + "% of the rows");
    key(svg, LEFT, line + 24, Panel.EXPLORED, "Explored, in " + plural(steps, "step"));
    key(
        svg,
        second,
        line,
        Panel.STAIR,
        Double.isFinite(stair.cut())
            ? "The stair: pairs whose score reaches " + digits(stair.cut(), 6)
            : "The stair: pairs that can qualify");
    svg.add("<path d=\"M%d %dh0\" %s/>", second + 7, line + 19, Panel.RESULT);
    boolean sampled = stair.results().size() < stair.resultCount();
    svg.text(
        second + 22,
        line + 24,
        "",
        plural(stair.resultCount(), "result") + (sampled ? ", of which a sample is drawn" : ""));
  }

  private static void key(Svg svg, int x, int y, String style, String label) {
    svg.rectangle(x, y - 12, 14, 14, style);
    svg.text(x + 22, y, "", label);
  }

  private static String plural(long count, String noun) {
    return Panel.count(count) + " " + noun + (count == 1 ? "" : "s");
  }

  private static String digits(double value, int digits) {
    BigDecimal rounded = new BigDecimal(value, new MathContext(digits)).stripTrailingZeros();
    return Math.abs(rounded.scale()) < 12 ? rounded.toPlainString() : rounded.toString();
  }
}
