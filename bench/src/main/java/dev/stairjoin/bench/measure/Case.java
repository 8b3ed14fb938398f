package dev.stairjoin.bench.measure;

import java.util.List;

/** Something to measure, which gives one or more lines of the report. */
public interface Case {
  String name();

  List<Line> run(Workbench bench) throws Exception;
}
